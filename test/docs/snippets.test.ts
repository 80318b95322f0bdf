import { resolve } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { codeBlocks } from '../support/codeBlocks';

const PAGES = ['embedding', 'client', 'riders', 'engine', 'directing', 'scripts', 'charts'];

/** What the manual's examples take from the reader's own game. */
const READERS_GAME = `
type Vec3 = import('hoistway').Vec3;
declare const io: import('socket.io').Server<{ move(to: Vec3): void }, { moved(id: string): void }>;
declare const socket: import('socket.io-client').Socket;
declare const wss: import('ws').WebSocketServer;
declare const server: import('hoistway/server').HoistwayServer;
declare const client: import('hoistway/client').Client;
declare const building: import('hoistway').BuildingFile;
declare const character: import('three').Object3D;
declare const playerIds: Map<string, string>;
declare const bucket: number;
declare const token: string, yaw: number, pitch: number, sprint: boolean, slide: boolean, jump: boolean;
declare function hasKey(id: string): boolean;
declare function toThree(point: Vec3): import('three').Vector3;
declare function place(id: string, position: Vec3, openness: number): void;
declare function render(...parts: object[]): void;
declare const game: {
  find(hex: string): Record<'play' | 'holdAt' | 'restAt' | 'slide' | 'handBack', (...args: unknown[]) => void> | null;
  lifts: { hex: string; position: Vec3; floorCount: number }[];
  player: { position: Vec3; bucket: number };
};`;

const inDocs = (name) => resolve('docs', name).replaceAll('\\', '/');

const snippets = PAGES.flatMap((page) =>
  codeBlocks(`docs/${page}.md`, '[jt]s').map((code, index) => [inDocs(`${page}-${index + 1}.mts`), code]),
);
const WRONG_SCRIPT = `
import { command, type LiftEvent } from 'hoistway';
import { createMachine, setup } from 'xstate';
createMachine({ entry: [command({ do: 'divert', floor: 2 }), command({ do: 'alarm', value: true })] });
createMachine({ entry: command({ do: 'divert' }) });
createMachine({ entry: command({ do: 'remove' }) });
const typed = setup({ types: { context: {} as { home: number }, events: {} as LiftEvent } });
const context = { home: 0 };
typed.createMachine({ context, on: { 'lift.arrived': { actions: command(({ context, event }) => ({ do: 'goto', floor: context.home + event.lift.activeFloor })) } } });
typed.createMachine({ context, on: { 'lift.arived': {} } });
typed.createMachine({ context, on: { 'lift.arrived': { actions: command(({ event }) => ({ do: 'goto', floor: event.reason })) } } });
`;
const files = new Map([
  ...snippets,
  [inDocs('game.d.ts'), READERS_GAME],
  [inDocs('wrongScript.mts'), WRONG_SCRIPT],
  [inDocs('internals.mts'), 'client.extension; client.inspect;'],
  [
    inDocs('handles.mts'),
    `export const { lifts } = client, { players, cabins, on } = server, { compartments } = server.scope('game');`,
  ],
]);

let program;
beforeAll(() => {
  const options = {
    strict: true,
    declaration: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: ['node'],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  program = ts.createProgram([...files.keys()], options, host);
});

function faultsIn(path) {
  const file = program.getSourceFile(path);
  return [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
    ...program.getDeclarationDiagnostics(file),
  ].map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
}

test("the game developer's pages hold strict TypeScript that fits the built package", () => {
  expect(snippets.length).toBeGreaterThan(PAGES.length);
  expect(snippets.flatMap(([path]) => faultsIn(path).map((fault) => `${path}: ${fault}`))).toEqual([]);
});

test("a script's wrong command or event does not compile", () => {
  const file = program.getSourceFile(inDocs('wrongScript.mts'));
  const lines = program
    .getSemanticDiagnostics(file)
    .map(({ start }) => file.getLineAndCharacterOfPosition(start).line);
  expect([...new Set(lines)]).toEqual([4, 5, 9, 10]);
});

test("the client's internals are not on its type", () => {
  expect(faultsIn(inDocs('internals.mts'))).toEqual([
    "Property 'extension' does not exist on type 'Client'.",
    "Property 'inspect' does not exist on type 'Client'.",
  ]);
});

test('a game that emits declarations can export the parts of its server and client', () => {
  expect(faultsIn(inDocs('handles.mts'))).toEqual([]);
});
