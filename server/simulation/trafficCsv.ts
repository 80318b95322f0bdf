import { journeyS, waitS, type Journey } from '../engine/traffic/passengers';

/** Quoted, and kept from being taken for a formula by a spreadsheet. */
const asText = (text: string): string => `"${text.replace(/^(?=[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;

/** One row a passenger, in order of arrival. */
export function journeysCsv(journeys: readonly Journey[]): string {
  const rows = journeys
    .toSorted((a, b) => a.arrivesAt - b.arrivesAt)
    .map((one) =>
      [
        (one.arrivesAt / 1000).toFixed(3),
        one.from,
        one.to,
        asText(one.lift),
        waitS(one).toFixed(3),
        journeyS(one).toFixed(3),
      ].join(','),
    );
  return ['arrivedS,from,to,lift,waitS,journeyS', ...rows, ''].join('\n');
}
