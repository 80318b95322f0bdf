import type { SvgElement as XmlElement } from '../drawing';

export type { XmlElement };

/** XML cannot hold most control characters even as references, so they are spelt out. */
const escaped = (text: string): string =>
  text
    .replace(
      /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    .replace(/[&<>"\t\n\r]/g, (unit) => `&#${unit.charCodeAt(0)};`);

/** An element. Attributes with no value are left out. */
export const xml = (
  tag: string,
  attributes: Record<string, string | null | undefined>,
  children: XmlElement['children'] = [],
): XmlElement => ({
  tag,
  attributes: Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  ),
  children,
});

/** One element a line, except inside text, where white space would show. */
export function writeXml(node: XmlElement | string, indent: string | null = ''): string {
  if (typeof node === 'string') return escaped(node);
  const { tag, attributes, children } = node;
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escaped(String(value))}"`);
  const start = `<${tag}${pairs.join('')}`;
  if (children.length === 0) return `${start}/>`;
  const inline = indent === null || tag === 'text' || children.some((child) => typeof child === 'string');
  const body = inline
    ? children.map((child) => writeXml(child, null))
    : [...children.map((child) => `\n${indent}  ${writeXml(child, `${indent}  `)}`), `\n${indent}`];
  return `${start}>${body.join('')}</${tag}>`;
}
