import type { FieldPath, PathSegment } from '../../../object/field-path.js';
import type { Finding, FindingType, RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import type { RuleInfo } from '../../../object/rule.js';
import type { FeatureGate } from '../../../release/feature-gates.js';
import type { Release } from '../../../release/release.js';
import type { Kinds } from '../../../release/types.js';
import { droppedByGate } from '../../../schema/faults/dropped-field.js';
import { subjects } from '../subjects.js';

/** Judges a value that is present. On an update, `old` is what the stored version has in the same place. */
export interface Check<T> {
  (value: T, site: Site, old?: T): void;
  /** Without it, an absent value is fine. */
  whenAbsent?(site: Site, old?: T): void;
}

export type KindChecks = { readonly [Kind in keyof Kinds]?: Check<Kinds[Kind]> };

/** One run of a kind's check over an object. */
export class Walk {
  readonly findings: RuleFinding[] = [];
  /** The ratcheted checks that failed somewhere. */
  readonly failed = new Set<unknown>();
  #overOld: Walk | undefined;

  constructor(
    private readonly check: Check<KubeObject>,
    readonly object: KubeObject,
    readonly old: KubeObject | undefined,
    readonly release: Release,
  ) {
    check(object, new Site(this, subjects.value), old);
  }

  failedOnOld(ratcheted: unknown): boolean {
    if (!this.old) return false;
    this.#overOld ??= new Walk(this.check, this.old, undefined, this.release);
    return this.#overOld.failed.has(ratcheted);
  }
}

/** A place in the object, and the rule under which its faults are reported. Its path is only built for a finding. */
export class Site {
  constructor(
    readonly walk: Walk,
    private readonly rule: RuleInfo,
    private readonly parent?: Site,
    private readonly segment?: PathSegment,
    private readonly alias?: Site,
  ) {}

  get release(): Release {
    return this.walk.release;
  }

  get isUpdate(): boolean {
    return this.walk.old !== undefined;
  }

  get path(): FieldPath {
    return this.parent && this.segment !== undefined ? [...this.parent.path, this.segment] : [];
  }

  /** The nearest field's name. */
  get name(): string {
    return typeof this.segment === 'string' ? this.segment : (this.parent?.name ?? '');
  }

  child(segment: PathSegment): Site {
    return new Site(this.walk, this.rule, this, segment, this.alias);
  }

  at(segment: PathSegment, ...deeper: PathSegment[]): Site {
    let site = this.child(segment);
    for (const next of deeper) site = site.child(next);
    return site;
  }

  about(rule: RuleInfo): Site {
    return new Site(this.walk, rule, this.parent, this.segment, this.alias);
  }

  /** Findings from here down name the field that the server makes of this one, and still point here. */
  storedAs(field: Site): Site {
    return new Site(this.walk, this.rule, this.parent, this.segment, field);
  }

  invalid(message: string): void {
    this.#report('FieldValueInvalid', message);
  }

  required(message: string): void {
    this.#report('FieldValueRequired', message);
  }

  forbidden(message: string): void {
    this.#report('FieldValueForbidden', message);
  }

  duplicate(message: string): void {
    this.#report('FieldValueDuplicate', message);
  }

  notSupported(message: string): void {
    this.#report('FieldValueNotSupported', message);
  }

  notFound(message: string): void {
    this.#report('FieldValueNotFound', message);
  }

  tooLong(message: string): void {
    this.#report('FieldValueTooLong', message);
  }

  tooMany(message: string): void {
    this.#report('FieldValueTooMany', message);
  }

  /** For what the server accepts with a warning that it is on its way out. */
  deprecated(message: string): void {
    this.about(subjects.deprecated).invalid(message);
  }

  /** For anything else that the server accepts with a warning. */
  dubious(message: string): void {
    this.about(subjects.dubious).invalid(message);
  }

  /** For what the server drops, where decoding has left it in for a check to see. */
  dropped(gate: FeatureGate): void {
    this.walk.findings.push(droppedByGate(this.path, gate, this.release));
  }

  /** Takes findings whose paths start here. */
  adopt(findings: readonly Finding[]): void {
    for (const { type, field, message } of findings) {
      const path = [...this.path, ...field];
      const place = this.alias ? { field: this.alias.path, writtenAt: path } : { field: path };
      this.walk.findings.push({ rule: this.rule.id, type, ...place, message });
    }
  }

  #report(type: FindingType, message: string): void {
    this.adopt([{ type, field: [], message }]);
  }
}
