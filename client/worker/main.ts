// The worker's side of `runJob`.
import { GroutError, messageOf } from "../../shared/error.ts";
import { type JobName, JOBS, type Reply, type Report } from "./jobs.ts";

const reply = (message: Reply) => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<{ name: JobName; input: never }>) => {
  try {
    const job: (input: never, report: Report) => unknown = await JOBS[data.name]();
    reply({ result: await job(data.input, (progress) => reply({ progress })) });
  } catch (error) {
    if (!(error instanceof GroutError)) console.error(error);
    reply({ failure: messageOf(error), isForUser: error instanceof GroutError });
  }
});
