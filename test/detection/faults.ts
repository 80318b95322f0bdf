// Plants faults in a program's text, one at a time, wherever its syntax allows one.
import ts from 'typescript';

const SWAPS = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '===': ['!=='],
  '!==': ['==='],
  '&&': ['||'],
  '||': ['&&'],
  '+': ['-'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
  '**': ['*'],
  '+=': ['-=', '='],
  '-=': ['+=', '='],
};
const OPPOSITES = { true: 'false', false: 'true', 'Math.min': 'Math.max', 'Math.floor': 'Math.ceil' };

function nodesOf(source) {
  const nodes = [];
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit));
  ts.forEachChild(ts.createSourceFile('system.js', source, ts.ScriptTarget.Latest, true), visit);
  return nodes;
}

export const numbersIn = (source) => [
  ...new Set(
    nodesOf(source)
      .filter(ts.isNumericLiteral)
      .map(({ text }) => Number(text)),
  ),
];

/** The texts that may stand in a node's place. */
function changesOf(node, names) {
  const [text, { parent }] = [node.getText(), node];
  const changes = Object.hasOwn(OPPOSITES, text) ? [OPPOSITES[text]] : [];
  if (ts.isExpressionStatement(node) || ts.isReturnStatement(node)) changes.push(';');
  if (node === (ts.isIfStatement(parent) ? parent.expression : parent.condition))
    changes.push(`!(${text})`, 'true', 'false');
  if (ts.isNumericLiteral(node)) changes.push(`(${Number(text) + 1})`, `(${Number(text) - 1})`);
  if (ts.isStringLiteral(node)) changes.push(names[(names.indexOf(text) + 1) % names.length]);
  if (ts.isPostfixUnaryExpression(node))
    changes.push(node.operand.getText() + (text.endsWith('++') ? '--' : '++'));
  if (ts.isBinaryExpression(node)) {
    const [left, operator, right] = [node.left, node.operatorToken, node.right].map((part) => part.getText());
    changes.push(...(SWAPS[operator] ?? []).map((other) => `((${left}) ${other} (${right}))`));
    if (operator === '&&' || operator === '||') changes.push(left, right);
  }
  return changes;
}

export function faultsIn(source) {
  const nodes = nodesOf(source);
  const names = [...new Set(nodes.filter(ts.isStringLiteral).map((node) => node.getText()))];
  return nodes.flatMap((node) => {
    const [before, after] = [source.slice(0, node.getStart()), source.slice(node.end)];
    return changesOf(node, names).map((change) => ({
      name: `line ${before.split('\n').length}: ${node.getText().split('\n')[0]}  ->  ${change}`,
      source: before + change + after,
    }));
  });
}
