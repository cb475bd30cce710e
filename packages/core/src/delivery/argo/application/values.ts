// The values that Argo CD gives a chart, from the weakest to the strongest.
import { embeddedIn } from '../../../manifest/embedded.js';
import type { InputFinding } from '../../../manifest/read.js';
import { isEncryptedDocument } from '../../../manifest/sops.js';
import type { Unknowns } from '../../../manifest/unknowns.js';
import { Written } from '../../../manifest/written.js';
import { isObject } from '../../../object/json.js';
import { distinctBy } from '../../../object/maps.js';
import { typeName } from '../../../object/show.js';
import { badValues } from '../../../rules/gitops.js';
import type { ValueSetting } from '../../builds.js';
import { isOfUnknown } from '../../lacks.js';
import { Masking } from '../../masking.js';
import type { Outcome } from '../../tool.js';
import { readData } from '../files/data-file.js';
import type { Field } from '../spec/field.js';
import { holdsUnknown } from '../spec/placeholders.js';
import type { Location, Rendering } from './rendering.js';
import { HELM_SECRETS, ValueFiles } from './value-files.js';

export interface Values {
  values: Written[];
  settings: ValueSetting[];
  inputs: string[];
  /** If there are any, the values are not all known. */
  findings: InputFinding[];
  unknowns: Unknowns;
}

/** @param chart is undefined if it is not at hand */
export async function valuesOf(rendering: Rendering, chart: Location | undefined): Promise<Values> {
  const { source, deliverer, expand } = rendering;
  const options = source.at('helm');
  const files = new ValueFiles(rendering, chart);
  const { findings } = files;
  const values: Written[] = [];
  const masking = new Masking();
  const add = (written: Written, field: Field): void => {
    const value = written.value ?? null;
    if (isEncryptedDocument(value)) values.push(new Written(masking.of(value, false), written.placeOf));
    else if (HELM_SECRETS.test(field.text)) findings.push(field.unfollowed(OTHER_BACKEND));
    else if (isObject(value)) values.push(written);
    else if (value !== null)
      findings.push(field.refusal(badValues, `expected a map of values, but found ${typeName(value)}`));
  };

  for (const { field, file } of await files.named(options.at('valueFiles').items())) {
    const { documents, finding } = readData(file, field, badValues);
    if (finding) findings.push(finding);
    for (const document of documents) add(document, field);
  }
  // They are not merged: with a valuesObject, Argo CD does not look at `values`.
  const [object, text] = [options.at('valuesObject'), options.at('values')];
  if (object.isSet) add(object.written, object);
  else if (text.isSet) {
    const inline = embeddedIn(text.written);
    if (inline.value !== undefined) add(inline, text);
    else if (holdsUnknown(text.text, deliverer)) findings.push(text.unfollowed(UNREADABLE_YET));
    else findings.push(text.refusal(badValues, NO_YAML_TEXT));
  }

  const parameters = options
    .at('parameters')
    .items()
    .map((parameter): ValueSetting => {
      const value = parameter.at('value');
      const flag = parameter.at('forceString').isOn ? 'set-string' : 'set';
      return { flag, name: parameter.at('name').text, value: value.written.as(escaped(expand(value.text))) };
    });
  const settings = distinctBy(parameters.toReversed(), ({ flag, name }) => `${flag} ${name}`).reverse();
  for (const parameter of options.at('fileParameters').items()) {
    const file = await files.single(parameter.at('path'));
    const value = parameter.written.as(file?.source.text.replace(/[\\,{]/g, '\\$&'));
    if (file) settings.push({ flag: 'set-string', name: parameter.at('name').text, value });
  }

  return {
    values,
    settings,
    inputs: files.inputs,
    findings: countedOnce(findings),
    unknowns: {
      isPlaceholder: masking.placeholders.size > 0 ? (name): boolean => masking.placeholders.has(name) : undefined,
      mayBeCompleted: masking.hasDropped ? 'a value that SOPS has encrypted may set it' : undefined,
    },
  };
}

const OTHER_BACKEND = 'helm-secrets fills these values in from a store that is not at hand';
const NO_YAML_TEXT = 'expected a string that holds valid YAML; a map goes under valuesObject';
const UNREADABLE_YET = 'these values cannot be read until their placeholders are filled in; supply those with --var';

/** What can be told of the values of a source that cannot be followed. */
export async function findValuesFaults(rendering: Rendering, reason: InputFinding): Promise<Outcome> {
  const { inputs, findings } = await valuesOf(rendering, undefined);
  return { inputs, findings: countedOnce([reason, ...findings.filter(({ rule }) => !isOfUnknown(rule))]) };
}

function countedOnce(findings: readonly InputFinding[]): InputFinding[] {
  return findings.map((finding, index) => ({ ...finding, isNotRendered: index === 0 }));
}

/** In braces, commas part the items of a list. */
function escaped(value: string): string {
  return /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
}
