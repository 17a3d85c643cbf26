export const KINDS = ['command', 'job', 'route', 'screen'] as const;
export type Kind = (typeof KINDS)[number];

interface Timing {
  kind: Kind;
  /** As the product names it. */
  name: string;
  label: string;
  milliseconds: number;
}

/** What was timed at one size. */
export class Timings {
  readonly all: Timing[] = [];

  /** @param how Tells two uses of one thing apart, or says how it was bounded. */
  add(kind: Kind, name: string, how: string, milliseconds: number): void {
    const label = `${kind} \`${name}\`${how && ` ${how}`}`;
    if (!this.of(label)) this.all.push({ kind, name, label, milliseconds });
  }

  async time<T>(kind: Kind, name: string, how: string, work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work();
    this.add(kind, name, how, performance.now() - start);
    return result;
  }

  has(kind: Kind, name: string): boolean {
    return this.all.some((timing) => timing.kind === kind && timing.name === name);
  }

  of(label: string): Timing | undefined {
    return this.all.find((timing) => timing.label === label);
  }
}

/** Prints, as Markdown, the `most` slowest of each kind in the last column, and one row for the rest. */
export function printTable(columns: Map<string, Timings>, most: number): void {
  const sizes = [...columns.values()];
  const slowest = (some: Timing[]) =>
    sizes.map((size) => Math.max(...some.map(({ label }) => size.of(label)!.milliseconds)));
  const row = (label: string, some: Timing[]) => [
    label,
    ...slowest(some).map((time) => Math.round(time).toLocaleString('en')),
  ];
  const rows = KINDS.flatMap((kind) => {
    const all = sizes.at(-1)!.all.filter((timing) => timing.kind === kind);
    all.sort((a, b) => b.milliseconds - a.milliseconds);
    const rest = all.slice(most);
    return [
      ...all.slice(0, most).map((timing) => row(timing.label, [timing])),
      ...(rest.length ? [row(`the slowest of the other ${rest.length} ${kind}s`, rest)] : []),
    ];
  });
  const head = ['', ...columns.keys()];
  const widths = head.map((name, i) => Math.max(name.length, ...rows.map((cells) => cells[i].length)));
  const rule = widths.map((width, i) => (i ? ':' : '').padStart(width, '-'));
  for (const cells of [head, rule, ...rows])
    console.log(
      `| ${cells.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join(' | ')} |`,
    );
}
