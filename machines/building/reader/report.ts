import type { Document } from './document';
import { MAX_PROBLEMS } from './limits';
import { DocumentError, type Path, type Problem } from './problem';

interface Findings {
  readonly document: Document;
  readonly problems: Problem[];
  readonly warnings: Problem[];
}

const inFileOrder = (problems: readonly Problem[]): Problem[] =>
  problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));

/** A place in a document, at which a checker notes what is wrong and then goes on. */
export class Report {
  private constructor(
    private readonly findings: Findings,
    readonly path: Path,
    private readonly subject: string,
  ) {}

  /**
   * Runs `check` on a document, and throws one `DocumentError` with all that it found.
   * A checker returns undefined only after it has failed.
   */
  static on<T>(
    document: Document,
    check: (value: unknown, report: Report) => T | undefined,
  ): { value: T; warnings: Problem[] } {
    const findings: Findings = { document, problems: [], warnings: [] };
    const value = check(document.value, new Report(findings, [], ''));
    if (value === undefined || findings.problems.length > 0) {
      throw new DocumentError(inFileOrder(findings.problems), document.fileName);
    }
    return { value, warnings: inFileOrder(findings.warnings) };
  }

  /** Whether nothing has failed here or further in. Lets a checker leave out errors that only follow from an earlier one. */
  get isClean(): boolean {
    return !this.findings.problems.some(({ path }) => this.path.every((key, depth) => path[depth] === key));
  }

  get isInFile(): boolean {
    return this.findings.document.fileName !== undefined;
  }

  /** What is written here, as free data. */
  get data(): unknown {
    return this.findings.document.dataAt?.(this.path);
  }

  /** Which of these keys comes first in the file. An object does not tell: it lists whole numbers first. */
  firstWritten(keys: readonly string[]): string | undefined {
    return inFileOrder(keys.map((key) => this.at(key).problem('')))
      .at(0)
      ?.path.at(-1)
      ?.toString();
  }

  at(...path: Path): Report {
    return new Report(this.findings, [...this.path, ...path], this.subject);
  }

  /** Messages from here on start with `subject`, such as `lift "A"`. */
  about(subject: string): Report {
    return new Report(this.findings, this.path, subject);
  }

  fail(message: string): void {
    const { problems, document } = this.findings;
    if (problems.length === MAX_PROBLEMS) {
      const more = { path: [], message: `There are more problems. Mend these ${MAX_PROBLEMS} first.` };
      throw new DocumentError([...inFileOrder(problems), more], document.fileName);
    }
    problems.push(this.problem(message));
  }

  warn(message: string): void {
    this.findings.warnings.push(this.problem(message));
  }

  private problem(message: string): Problem {
    return {
      path: this.path,
      message: this.subject ? `${this.subject}: ${message}` : message,
      ...this.findings.document.locate?.(this.path),
    };
  }
}
