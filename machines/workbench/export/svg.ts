import styles from '../chart.css?raw';
import { drawChart } from '../drawing';
import type { ChartGraph } from '../graph';
import { layoutGraph } from '../layoutMachine';
import { writeXml, xml } from './xml';

/** A picture that needs no other file, and follows its viewer's light or dark scheme. */
export async function toSvg(graph: ChartGraph): Promise<string> {
  const layout = await layoutGraph(graph);
  const { tag, attributes, children } = drawChart(layout, { active: [], taken: [] });
  const { width, height } = layout;
  return writeXml({
    tag,
    attributes: { xmlns: 'http://www.w3.org/2000/svg', width, height, ...attributes },
    children: [
      xml('style', {}, [styles.replace(/\/\*.*?\*\//gs, '').replace(/\s+/g, ' ')]),
      xml('rect', { width: '100%', height: '100%', rx: '7', style: 'fill: var(--chart-surface)' }),
      ...children,
    ],
  });
}
