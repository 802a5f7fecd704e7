import type { CheckReport } from "./report";

export function formatJson({ findings, failures, summary }: CheckReport): string[] {
  const plain = findings.map(({ excerpt: _excerpt, ...finding }) => finding);
  return [JSON.stringify({ findings: plain, failures, summary }, null, 2)];
}
