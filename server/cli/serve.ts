import { Option, type Command } from 'commander';
import { defaultDataFolder } from './defaultDataFolder';
import { collect, limitOption, parsePort, scriptsOption, type LimitFlag } from './flags';
import { stopOnSignal } from './stopOnSignal';

interface ServeFlags extends LimitFlag {
  readonly port?: number;
  readonly host?: string;
  readonly data?: string;
  readonly redis?: string;
  readonly advertise?: string;
  readonly memory?: boolean;
  readonly scripts?: string;
  readonly logLevel: string;
  readonly riders: boolean;
  readonly level?: string;
  readonly combat?: boolean;
  readonly guests?: boolean;
  readonly allowHost?: string[];
  readonly allowOrigin?: string[];
}

async function serve(building: string | undefined, flags: ServeFlags): Promise<void> {
  const [
    { startServer },
    { DEMO_BUILDING_PATH, DEMO_LEVEL_PATH },
    { loadLevel },
    { servedScripts },
    { pino },
  ] = await Promise.all([
    import('../createServer'),
    import('./demo'),
    import('./levelFile'),
    import('./scripts/servedScripts'),
    import('pino'),
  ]);
  const token = process.env.HOISTWAY_TOKEN?.trim();
  const fromEnvironment =
    flags.memory || flags.data !== undefined ? '' : (process.env.HOISTWAY_REDIS?.trim() ?? '');
  const redis = flags.redis ?? (fromEnvironment === '' ? undefined : fromEnvironment);
  const data = flags.data ?? (flags.memory || redis !== undefined ? undefined : defaultDataFolder(building));
  const levelPath = flags.level ?? (building === undefined ? DEMO_LEVEL_PATH : undefined);
  const level = levelPath === undefined ? {} : await loadLevel(levelPath, flags.limit?.maxFileBytes);
  const { scriptsFor, follow } = await servedScripts(flags.scripts);
  const server = await startServer(
    {
      building: building ?? DEMO_BUILDING_PATH,
      data,
      redis,
      advertise: flags.advertise,
      limits: flags.limit,
      logger: pino({ name: 'hoistway', level: flags.logLevel }, process.stderr),
      port: flags.port,
      host: flags.host,
      riders: flags.riders && { level, combat: flags.combat ?? false },
      guests: flags.guests,
      allowedHosts: flags.allowHost,
      allowedOrigins: flags.allowOrigin,
      token: token === '' ? undefined : token,
    },
    scriptsFor,
  );
  const stopFollowing = follow(server.scripts);
  const stopped = new Promise<void>((resolve) => {
    stopOnSignal(() => {
      stopFollowing();
      return server.close().then(resolve);
    });
  });
  for (const warning of server.warnings) console.error(warning);
  const keptIn = redis === undefined ? data : 'Redis';
  console.error(
    keptIn === undefined ? 'State is in memory, and ends with the server.' : `State is kept in ${keptIn}`,
  );
  console.error('Hoistway is running. Open the dashboard as an operator, and stop with Ctrl+C:');
  console.log(`${server.url()}/#token=${encodeURIComponent(server.token ?? '')}`);
  // The process is ended as soon as a command that ran a user's code returns.
  if (flags.scripts !== undefined) await stopped;
}

export function registerServe(program: Command): void {
  program
    .command('serve')
    .description('Run the server and its dashboard')
    .argument('[building]', 'a building file or an Open-RMF map (default: the demo building)')
    .option('--port <number>', 'the port, or 0 for a free one (default: 4600)', parsePort)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--data <folder>', "where state is kept (default: .hoistway/ and the building file's name)")
    .addOption(new Option('--memory', 'keep nothing across restarts').conflicts(['data', 'redis']))
    .option('--redis <url>', 'keep state in Redis 7, as one service with every node that has the same URL')
    .option('--advertise <url>', 'with --redis: the address by which players can reach this very node')
    .addOption(scriptsOption(', reloaded when it changes'))
    .option('--no-riders', "switch off riders, and with them the dashboard's Ride view")
    .addOption(new Option('--level <file>', 'what riders walk on, as YAML or JSON').conflicts('riders'))
    .option('--combat', 'give riders weapons')
    .option('--guests', 'let visitors without a token watch, on any address')
    .option('--no-guests', 'refuse visitors without a token, even on this machine')
    .option('--allow-host <name>', 'a host name that may reach the server (repeatable)', collect)
    .option('--allow-origin <origin>', 'another site whose pages may connect (repeatable)', collect)
    .addOption(limitOption())
    .addOption(
      new Option('--log-level <level>', 'what to log, as JSON lines on standard error')
        .choices(['debug', 'info', 'warn', 'error', 'silent'])
        .default('info'),
    )
    .addHelpText(
      'after',
      `
HOISTWAY_TOKEN sets the operator token. Without it a random one is made, and kept with the state.
HOISTWAY_REDIS stands for --redis, and keeps a password out of the process list.

Examples:
  hoistway serve
  hoistway serve tower.yaml --scripts scripts.ts
  hoistway serve tower.yaml --host 0.0.0.0 --port 8080 --guests
  hoistway serve tower.yaml --redis redis://127.0.0.1:6379 --port 4610`,
    )
    .action(serve);
}
