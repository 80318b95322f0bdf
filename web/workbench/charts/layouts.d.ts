declare module 'virtual:chart-layouts' {
  type Layout = import('../../../machines/workbench/chartLayout').ChartLayout;
  const charts: Readonly<
    Record<
      'cabin' | 'service' | 'door' | 'compartment',
      {
        readonly graph: import('../../../machines/workbench/graph').ChartGraph;
        readonly plain: Layout;
        readonly full: Layout;
      }
    >
  >;
  export default charts;
}
