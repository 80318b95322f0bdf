/** The lift or box that the operator is looking at. It is kept in the address, and shared by all views. */
export interface Subject {
  readonly kind: 'lift' | 'compartment';
  readonly id: string;
}

export const isSubject = (subject: Subject | undefined, kind: Subject['kind'], id: string): boolean =>
  subject?.kind === kind && subject.id === id;
