import type { ManifestFile } from '../../../manifest/file.js';
import type { InputFinding } from '../../../manifest/read.js';
import { ReadFault } from '../../../manifest/read-fault.js';
import { splitDocuments } from '../../../manifest/split.js';
import type { Written } from '../../../manifest/written.js';
import type { RuleInfo } from '../../../object/rule.js';
import { writtenIn } from '../../declared.js';
import type { Field } from '../spec/field.js';

/**
 * Reads a file of values or parameters. If it does not parse, the finding points into it.
 * @param field names the file
 */
export function readData(
  file: ManifestFile,
  field: Field,
  rule: RuleInfo,
): { documents: Written[]; finding?: InputFinding } {
  const documents = writtenIn(file);
  if (documents) return { documents };
  const refusal = (cause = ''): InputFinding => field.refusal(rule, `${file.source.file} cannot be read: ${cause}`);
  for (const document of splitDocuments(file.source)) {
    const fault = document.take();
    if (fault instanceof ReadFault)
      return { documents: [], finding: { ...refusal(fault.message), place: { document, offset: fault.offset } } };
  }
  return { documents: [], finding: refusal(file.problem?.message) };
}
