// Rules for dependency-cruiser. Knip finds cycles too, but leaves out type imports.
const ENGINE = '^server/engine/';

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'imports-resolve',
      comment: 'The other rules cannot follow an import that is not found.',
      severity: 'error',
      from: {},
      to: { couldNotResolve: true, pathNot: '^virtual:' },
    },
    {
      name: 'engine-imports-no-shell',
      comment: 'With the next rule, this covers all that the engine reaches.',
      severity: 'error',
      from: { path: [ENGINE, '^machines/'] },
      to: { dependencyTypes: ['local'], pathNot: [ENGINE, '^machines/'] },
    },
    {
      name: 'engine-runs-anywhere',
      comment:
        'List a package here only if it runs in a browser. Node modules and Socket.IO stay in the shells.',
      severity: 'error',
      from: { path: [ENGINE, '^machines/'] },
      to: {
        dependencyTypesNot: ['local'],
        pathNot:
          'node_modules/(d3-random|elkjs|fast-check|fastest-levenshtein|flatbush|js-yaml|nanoevents|tinyqueue|xstate|yaml|zod)/',
      },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
    skipAnalysisNotInRules: true,
  },
};
