import { writeXml } from '../../machines/workbench/export/xml';
import type { Study } from '../engine/traffic/study';
import { waitS } from '../engine/traffic/passengers';

const [WIDTH, PANEL, LEFT, RIGHT, TOP, GAP] = [760, 170, 52, 16, 56, 56];

/** Round marks from 0 to at least `highest`. */
function marksUpTo(highest: number): number[] {
  const rough = Math.max(highest, 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil(Math.max(highest, 1) / step) + 1 }, (_, index) =>
    Number((index * step).toPrecision(6)),
  );
}

function panel(
  top: number,
  title: string,
  minutes: readonly number[],
  points: readonly (readonly [number, number])[],
  asLine: boolean,
): string {
  const marks = marksUpTo(points.reduce((highest, [, value]) => Math.max(highest, value), 0));
  const x = (minute: number): string =>
    (LEFT + (minute / (minutes.at(-1) ?? 1)) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const y = (value: number): string => (top + PANEL * (1 - value / (marks.at(-1) ?? 1))).toFixed(1);
  const path = points
    .map(
      ([at, value], index) =>
        `${asLine && index > 0 ? 'L' : 'M'}${x(at / 60_000)} ${y(value)}${asLine ? '' : 'h0'}`,
    )
    .join('');
  return [
    `<text x="${LEFT}" y="${top - 10}" font-weight="600">${title}</text>`,
    ...marks.map(
      (mark) =>
        `<path d="M${LEFT} ${y(mark)}H${WIDTH - RIGHT}" stroke="#dcdfe4"/><text x="${LEFT - 8}" y="${y(mark)}" dy="4" text-anchor="end">${mark}</text>`,
    ),
    ...minutes.map(
      (minute) => `<text x="${x(minute)}" y="${top + PANEL + 18}" text-anchor="middle">${minute}</text>`,
    ),
    `<path d="${path}" fill="none" stroke="#b45f06" stroke-linecap="round" stroke-width="${asLine ? 1.5 : 4}" opacity="${asLine ? 1 : 0.55}"/>`,
  ].join('\n');
}

/** Each passenger's wait by time of arrival, over the number of people on their way. */
export function plotStudy(title: string, { journeys, inSystem }: Study): string {
  const minutes = marksUpTo((inSystem.at(-1)?.[0] ?? 0) / 60_000);
  const height = TOP + 2 * PANEL + GAP + 44;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#23272e">
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LEFT}" y="22" font-size="15" font-weight="600">${writeXml(title)}</text>
${panel(
  TOP,
  'Wait of each passenger (s)',
  minutes,
  journeys.map((journey) => [journey.arrivesAt, waitS(journey)]),
  false,
)}
${panel(TOP + PANEL + GAP, 'People waiting or aboard', minutes, inSystem, true)}
<text x="${WIDTH / 2}" y="${height - 8}" text-anchor="middle">Minutes</text>
</svg>
`;
}
