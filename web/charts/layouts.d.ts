declare module 'virtual:chart-layouts' {
  const layouts: Readonly<
    Record<'cabin' | 'door' | 'compartment', import('../../machines/tooling/chartLayout').ChartLayout>
  >;
  export default layouts;
}
