import type { SimulationPoint, Strategy } from './simulate.ts';

export type Curves = { strategy: Strategy; curve: SimulationPoint[] }[];

const STYLES: Record<Strategy, { colour: string; dashes: string; mark: string }> = {
  random: { colour: '#767676', dashes: '2 4', mark: 'r' },
  sentence: { colour: '#0072b2', dashes: '8 4', mark: 's' },
  word: { colour: '#d55e00', dashes: 'none', mark: 'w' },
};

/** Where no split can score the model, the filled pool is drawn. */
const heightOf = ({ f1, filledF1 }: SimulationPoint) => f1 ?? filledF1;

/** Places points from 0 to 1 on both axes. */
function scaleOf(curves: Curves) {
  const points = curves.flatMap(({ curve }) => curve);
  const most = Math.max(...points.map(({ gaps }) => gaps));
  const low = Math.floor(Math.min(...points.map(heightOf)));
  const high = Math.max(low + 1, Math.ceil(Math.max(...points.map(heightOf))));
  return { most, low, high, x: (gaps: number) => gaps / most, y: (f1: number) => (high - f1) / (high - low) };
}

/** F1 against gaps decided, for a terminal. */
export function drawText(curves: Curves): string[] {
  const [width, height] = [64, 12];
  const { most, low, high, x, y } = scaleOf(curves);
  const rows = Array.from({ length: height + 1 }, () => Array<string>(width + 1).fill(' '));
  for (const { strategy, curve } of curves) {
    for (const point of curve)
      rows[Math.round(y(heightOf(point)) * height)][Math.round(x(point.gaps) * width)] =
        STYLES[strategy].mark;
  }
  return [
    ...rows.map(
      (row, i) => `${(high - ((high - low) * i) / height).toFixed(1).padStart(5)} |${row.join('').trimEnd()}`,
    ),
    `      +${'-'.repeat(width + 1)}`,
    `       0${`${most.toLocaleString('en')} gaps`.padStart(width)}`,
  ];
}

export function drawSvg(curves: Curves): string {
  const { most, low, high, ...place } = scaleOf(curves);
  const x = (gaps: number) => (60 + 600 * place.x(gaps)).toFixed(1);
  const y = (f1: number) => (20 + 340 * place.y(f1)).toFixed(1);
  const ticks = [0, 1, 2, 3, 4].flatMap((i) => {
    const [f1, gaps] = [low + ((high - low) * i) / 4, Math.round((most * i) / 4)];
    return [
      `<path d="M60 ${y(f1)}H660" stroke="#ddd"/><text x="52" y="${y(f1)}" dy="4" text-anchor="end">${f1.toFixed(1)}</text>`,
      `<text x="${x(gaps)}" y="380" text-anchor="middle">${gaps.toLocaleString('en')}</text>`,
    ];
  });
  const lines = curves.map(({ strategy, curve }, i) => {
    const pen = `fill="none" stroke="${STYLES[strategy].colour}" stroke-width="2" stroke-dasharray="${STYLES[strategy].dashes}"`;
    const points = curve.map((point) => `${x(point.gaps)},${y(heightOf(point))}`).join(' ');
    return `<polyline points="${points}" ${pen}/><path d="M540 ${300 + 20 * i}h36" ${pen}/><text x="584" y="${304 + 20 * i}">${strategy}</text>`;
  });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 410" font-family="sans-serif" font-size="13">',
    '<title>F1 against gaps decided</title><rect width="700" height="410" fill="#fff"/>',
    '<text x="360" y="402" text-anchor="middle">gaps decided</text><text x="4" y="150">F1</text>',
    ...ticks,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
