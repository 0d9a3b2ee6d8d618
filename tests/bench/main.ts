// deno task bench [NAME] [--json]
import type { Figure } from "./measure.ts";

const SUFFIX = ".bench.ts";
const json = Deno.args.includes("--json");
const wanted = Deno.args.filter((arg) => !arg.startsWith("--"));
const names = [...Deno.readDirSync(import.meta.dirname!)]
  .filter(({ name }) => name.endsWith(SUFFIX)).map(({ name }) => name.slice(0, -SUFFIX.length))
  .sort();

const unknown = wanted.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The benchmarks are ${names.join(", ")}.`);
  Deno.exit(1);
}

/** Each runs in a process of its own, so that none inherits another's heap or compiled code. */
async function run(name: string): Promise<Figure[]> {
  const output = await Deno.makeTempFile();
  const script = `const { default: measure } = await import(${
    JSON.stringify(import.meta.resolve(`./${name}${SUFFIX}`))
  });
    Deno.writeTextFileSync(${JSON.stringify(output)}, JSON.stringify(await measure()));
    Deno.exit();`;
  const args = ["eval", "--v8-flags=--expose-gc,--max-old-space-size=8192", script];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  const figures = await Deno.readTextFile(output);
  await Deno.remove(output);
  if (!success) throw new Error(`The benchmark "${name}" failed.`);
  return JSON.parse(figures);
}

const results: Record<string, Figure[]> = {};
for (const name of wanted.length > 0 ? wanted : names) {
  results[name] = await run(name);
  if (json) continue;
  console.log(`\n${name}`);
  for (const { what, value, unit, target } of results[name]) {
    const verdict = target ? `  (${target.met ? "met" : "MISSED"}: ${target.text})` : "";
    console.log(
      `  ${what.padEnd(72)} ${String(+value.toPrecision(3)).padStart(8)} ${unit}${verdict}`,
    );
  }
}
if (json) console.log(JSON.stringify(results, null, 2));
