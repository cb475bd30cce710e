import { doubted, type Finding, invalid } from '../../../object/finding.js';
import { describeObject, type KubeObject } from '../../../object/identity.js';
import { distinctBy } from '../../../object/maps.js';
import { type Context, defineRule, type Index, type Inventory, type KindMatch } from '../../../object/rule.js';
import { listed } from '../../../object/show.js';
import { PRIORITY_CLASS, SERVICE } from '../../references/kinds.js';
import type { Path } from '../../references/reference.js';
import { holdingsOf } from './holdings.js';

const MAX_NAMED_RIVALS = 3;

/** `isKept` tells that the old version had it too. */
type Wish = { subject: string; field: Path; isKept: boolean };

function wishesOf(object: KubeObject, context: Context<KubeObject> | undefined): Wish[] {
  if (!context?.builtIn) return [];
  const holdings = holdingsOf(object);
  if (holdings.length === 0) return [];
  const held = new Set(context.old && holdingsOf(context.old).map(({ subject }) => subject));
  return distinctBy(holdings, ({ subject }) => subject).map((one) => ({ ...one, isKept: held.has(one.subject) }));
}

function indexOf(type: KindMatch): Index<boolean> {
  return {
    id: `admission/allocation/${type.kind}`,
    kinds: [type],
    isOfOneCluster: true,
    entries: (object, _, context) => wishesOf(object, context).map(({ subject, isKept }) => [subject, isKept]),
  };
}

const services = indexOf(SERVICE);
const priorityClasses = indexOf(PRIORITY_CLASS);

export const allocation = defineRule<KubeObject, { isService: boolean; wishes: Wish[] }>({
  id: 'admission/allocation',
  severity: 'error',
  description:
    'Two Services of one cluster ask for the same node port or cluster IP, or two PriorityClasses are the global default.',
  remedy: 'Choose another value, or leave the field out. If the two go to different clusters, list those in "sets".',
  checks: [SERVICE, PRIORITY_CLASS],
  across: {
    reads: [services, priorityClasses],
    ask(object, context) {
      const wishes = wishesOf(object, context);
      return wishes.length > 0 ? { isService: object.kind === SERVICE.kind, wishes } : undefined;
    },
    answer: ({ isService, wishes }, inventory) =>
      wishes.flatMap((wish) => clashOver(wish, isService ? services : priorityClasses, inventory) ?? []),
  },
});

function clashOver({ subject, field, isKept }: Wish, index: Index<boolean>, inventory: Inventory): Finding | undefined {
  // The server refuses the newcomer, and not the object that has it already.
  const rivals = (inventory.get(index, subject) ?? []).filter(({ fact: hasItToo }) => !isKept || hasItToo);
  const certain = rivals.filter(({ doubt }) => !doubt);
  const named = certain.length > 0 ? certain : rivals;
  const [first] = named;
  if (!first) return undefined;
  const names = named.slice(0, MAX_NAMED_RIVALS).map(({ id, file }) => `${describeObject(id)} (${file})`);
  if (named.length > names.length) names.push('others');
  const message = `${subject} is also taken by ${listed(names)}, and the server gives it to only one`;
  const finding = { ...invalid(field, message), offences: [subject] };
  return first.doubt ? doubted(finding, first.doubt) : finding;
}
