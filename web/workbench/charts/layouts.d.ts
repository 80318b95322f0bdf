declare module 'virtual:chart-layouts' {
  const layouts: Readonly<
    Record<
      'cabin' | 'service' | 'door' | 'compartment',
      import('../../../machines/workbench/chartLayout').ChartLayout
    >
  >;
  /** What `signatureOf` gives for each of these charts, by its id. */
  export const signatures: Readonly<Record<string, string>>;
  export default layouts;
}
