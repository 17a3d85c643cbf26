import uPlot from 'uplot';

export interface Series {
  label: string;
  /** `low` and `high` shade an interval. */
  points: { x: number; y: number; low?: number; high?: number }[];
  colour?: 'accent' | 'cut' | 'muted';
  look?: 'line' | 'dashed' | 'dots';
}

export const HEIGHT = 200;
const MOST_DOTS = 40;

export const showTick = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 2 });

/** The x values, then each series' y, low and high. */
export function columnsOf(series: Series[]): [number[], ...(number | null)[][]] {
  const xs = [...new Set(series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((a, b) => a - b);
  const ys = series.flatMap(({ points }) => {
    const byX = new Map(points.map((point) => [point.x, point]));
    return (['y', 'low', 'high'] as const).map((key) => xs.map((x) => byX.get(x)?.[key] ?? null));
  });
  return [xs, ...ys];
}

/** uPlot takes a lone value for a range from 0 to twice as much, so both ranges are set here. */
export const scalesOf = (chart: { xMax?: number }): uPlot.Scales => ({
  x: { time: false, range: ({ data: [xs] }) => [0, chart.xMax ?? (xs[xs.length - 1] || 1) * 1.02] },
  y: {
    range(_, min, max) {
      const [low, high] =
        min && min === max ? [min * 0.99, max * 1.01] : uPlot.rangeNum(min ?? 0, max ?? 1, 0.1, true);
      // No score passes 100.
      return [low, (max ?? 0) <= 100 ? Math.min(high ?? 100, 100) : high];
    },
  },
});

/** Tokens are `light-dark()`, which only an element can resolve. */
function resolve(element: HTMLElement, token: string): string {
  element.style.color = `var(--${token})`;
  return getComputedStyle(element).color;
}

/** `chart` is read again whenever the plot gets new data. */
export function optionsFor(element: HTMLElement, chart: { series: Series[]; xMax?: number }): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: resolve(element, 'muted'),
    font: `11px ${getComputedStyle(element).fontFamily}`,
    grid: { stroke: resolve(element, 'line'), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick: number | null) => (tick === null ? '' : showTick(tick))),
  };
  const colours = chart.series.map(({ colour = 'accent' }) => resolve(element, colour));
  const lines = chart.series.map(({ look }, i) => ({
    stroke: colours[i],
    width: look === 'dots' ? 0 : 2,
    dash: look === 'dashed' ? [5, 5] : undefined,
    spanGaps: true,
    points: {
      show: () => look === 'dots' || (look !== 'dashed' && chart.series[i].points.length <= MOST_DOTS),
      fill: colours[i],
      size: 6,
    },
  }));
  // There is no run 1.5.
  const isCounted = () => chart.series.every(({ points }) => points.every(({ x }) => Number.isInteger(x)));
  const wholeOrNone = (tick: number) => (Number.isInteger(tick) ? tick : null);
  const edge = { width: 0, spanGaps: true, points: { show: false } };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: scalesOf(chart),
    axes: [
      { ...axis, size: 24, filter: (_, ticks) => (isCounted() ? ticks.map(wholeOrNone) : ticks) },
      { ...axis, size: 46 },
    ],
    series: [{}, ...lines.flatMap((line) => [line, edge, edge])],
    bands: colours.map((colour, i) => ({
      series: [3 * i + 3, 3 * i + 2],
      fill: colour.replace(')', ', 0.16)'),
    })),
  };
}
