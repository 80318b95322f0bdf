import { Document, isCollection, isScalar, visit } from 'yaml';

/** Writes YAML as a person would: a list or map of plain values stays on one line. */
export function writeYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node) {
      node.flow = node.items.every(
        (item) => isScalar(item) || (isCollection(item) && item.items.every(isScalar)),
      );
    },
    Map(key, node) {
      node.flow = typeof key === 'number' && node.items.every((pair) => isScalar(pair.value));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
