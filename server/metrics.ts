import process from "node:process";

const COUNTERS = {
  messages: "Websocket messages received",
  updates: "Document updates received",
  malformed_messages: "Sockets closed for a malformed message",
  rebuilds: "Documents rebuilt after a damaged update",
  dropped_sockets: "Sockets dropped for not reading or not answering",
  commits: "Commits",
  commit_seconds: "Time spent waiting for commits",
  commit_failures: "Commits that failed, and were tried again",
  checkpoints: "Logs replaced by the document that they add up to",
  failed_secrets: "Wrong secrets",
  http_requests: "HTTP requests",
};

export type Counter = keyof typeof COUNTERS;

export const counts = Object.fromEntries(Object.keys(COUNTERS).map((name) => [name, 0])) as Record<
  Counter,
  number
>;

/** Prometheus's text format. */
export function formatMetrics(gauges: Record<string, [help: string, value: number]>): string {
  const metric = (name: string, type: string, help: string, value: number) =>
    `# HELP grout_${name} ${help}.\n# TYPE grout_${name} ${type}\ngrout_${name} ${value}\n`;
  const { user, system } = process.cpuUsage();
  return [
    ...Object.entries(COUNTERS).map(([name, help]) =>
      metric(`${name}_total`, "counter", help, counts[name as Counter])
    ),
    metric("cpu_seconds_total", "counter", "Processor time", (user + system) / 1e6),
    ...Object.entries(gauges).map(([name, [help, value]]) => metric(name, "gauge", help, value)),
  ].join("");
}
