import { Document, isCollection, isScalar, visit, type ScalarTag } from 'yaml';

/** Bare, these would be read as a merge, a comment or layout. */
const MISREAD = /^(<<$|\/\/|```)|[\p{Cc}\p{Cs}\u00a0\u2028\u2029\uFEFF]/u;

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that reading would change, as by joining an accent to its letter. An escape is read as it stands. */
const exactText: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) => typeof value === 'string' && (MISREAD.test(value) || value !== value.normalize('NFC')),
  resolve: (text) => text,
  stringify: ({ value }) => JSON.stringify(value).replace(/[^ -~]/g, escaped),
};

/** Writes YAML as a person would: a list or map of plain values stays on one line. */
export function writeYaml(value: unknown): string {
  const document = new Document(value, {
    aliasDuplicateObjects: false,
    customTags: (tags) => [exactText, ...tags],
  });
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
