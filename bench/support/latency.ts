/** The time that `share` of these stay within. */
export const percentile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

export function printLatencies(label: string, times: number[]): void {
  const at = (share: number) => `${percentile(times, share).toFixed(0).padStart(5)} ms`;
  console.log(`${label.padEnd(32)} median ${at(0.5)}   p95 ${at(0.95)}   max ${at(1)}   n = ${times.length}`);
}
