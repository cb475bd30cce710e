// The one finding for a resource whose sum is beyond its quota. It goes to the object that adds most.
import { doubted, type Finding, forbidden } from '../../../../object/finding.js';
import { counted, listed, show } from '../../../../object/show.js';
import { describeLimit, excessMarks, formatAmount, isCount, type Quota } from './quota.js';
import { MAY_FINISH } from './shares.js';
import { eachOf, type Level, type Line, larger, smaller, sum, type Tally } from './tally.js';

/** A finding that lacks its field, which only the object's question knows. */
export interface Verdict {
  /** That of the question which it answers. */
  print: string;
  resource: string;
  finding: Finding;
}

export const OF_THE_QUOTA = 'quota';
const MAX_NAMED = 5;

export function excessOf(quota: Quota, tally: Tally): Verdict | undefined {
  return (
    ofLevel(quota, tally, 'sure') ??
    ofNewPod(quota, tally) ??
    ofStarved(quota, tally) ??
    ofLevel(quota, tally, 'likely') ??
    ofPassing(quota, tally) ??
    ofQuota(quota, tally)
  );
}

/** Of those that add the same, the last, since the server admits them in order. */
function largestAdder(lines: readonly Line[], addedBy: (line: Line) => bigint): Line | undefined {
  let largest: Line | undefined;
  for (const line of lines)
    if (line.consumer.isGiven && addedBy(line) > 0n && (!largest || addedBy(line) >= addedBy(largest))) largest = line;
  return largest;
}

function ofLevel(quota: Quota, tally: Tally, level: Level): Verdict | undefined {
  const { lines, total, hard, resource, unseen } = tally;
  if (total[level] <= hard) return undefined;
  const addedBy = (one: Line): bigint => larger(0n, one[level] - one.before);
  // If the rest fits without the objects that are refused anyway, the rest is not at fault.
  const invalid = lines.filter(({ consumer }) => consumer.isInvalid);
  const line = largestAdder(total[level] - sum(invalid.map(addedBy)) <= hard ? invalid : lines, addedBy);
  if (!line) return undefined;
  const fix = `${isCount(resource) ? 'have fewer' : 'ask for less'}, or raise the quota to ${formatAmount(quota, resource, total[level])}`;
  const message = `${describeSum(quota, tally, level, line)}; ${fix}${consequenceOf(line)}`;
  if (level === 'sure') return verdict(quota, tally, line, message);
  const doubts = lines.filter(({ sure, likely }) => likely > sure).flatMap(({ holding }) => holding?.doubt ?? []);
  const all = new Set([...doubts, ...(unseen.likely > unseen.sure && tally.doubt ? [tally.doubt] : [])]);
  return verdict(quota, tally, line, message, [...all].join(', and '));
}

function consequenceOf({ consumer, holding }: Line): string {
  if (!holding?.isMade) return '';
  const noun = holding.kind === 'Pod' ? 'pods' : holding.claim ? 'claims' : `${holding.kind}s`;
  return `; the ${consumer.id.kind} would be stored, but some ${noun} would be refused`;
}

/** Nothing tries a bare pod again, so it is refused if the cluster is full now, however soon it would finish. */
function ofNewPod(quota: Quota, tally: Tally): Verdict | undefined {
  const { lines, unseen, hard, resource } = tally;
  if (!quota.isLive) return undefined;
  const held = unseen.sure + sum(lines.map(({ likely, before }) => smaller(likely, before)));
  const isNewPod = ({ consumer, holding, before }: Line): boolean =>
    consumer.id.kind === 'Pod' && holding?.doubt === MAY_FINISH && !holding.isMade && before === 0n;
  const line = largestAdder(lines.filter(isNewPod), ({ likely }) => likely);
  if (!line || held + line.likely <= hard) return undefined;
  const [used, own, total] = [held, line.likely, held + line.likely].map((one) => formatAmount(quota, resource, one));
  const message = `${describeLimit(quota, resource)}, of which ${used} is in use, and this Pod takes ${own}; ask for less, or raise the quota to ${total}`;
  return verdict(quota, tally, line, message);
}

/** A Job waits for room, but gets none beside what stays. It may start before what is new, which a CronJob does only once. */
function ofStarved(quota: Quota, { lines, hard, resource }: Tally): Verdict | undefined {
  const stayers = lines.filter(({ consumer, before }) => !consumer.isInvalid || before > 0n);
  const lasting = sum(stayers.map(({ sure }) => sure));
  const standing = sum(stayers.map(({ sure, before }) => smaller(sure, before)));
  const takenFor = ({ consumer }: Line): bigint => (consumer.id.kind === 'CronJob' ? lasting : standing);
  const needOf = ({ consumer, holding, passing, before }: Line): bigint =>
    consumer.id.group === 'batch' && holding?.kind === 'Pod' && !holding.doubt && passing > before
      ? eachOf(holding, resource)
      : 0n;
  const line = largestAdder(
    lines.filter((one) => takenFor(one) + needOf(one) > hard),
    needOf,
  );
  if (!line) return undefined;
  const [taken, own] = [takenFor(line), needOf(line)];
  const amount = (nanos: bigint): string => formatAmount(quota, resource, nanos);
  const lack = `and objects that stay take ${amount(taken)}, so there is never room for the ${amount(own)} of its pod`;
  const message = `${describeLimit(quota, resource)}, ${lack}; raise the quota to ${amount(taken + own)}; the ${line.consumer.id.kind} would be stored, but would get no pods`;
  return verdict(quota, { resource }, line, message);
}

function ofPassing(quota: Quota, tally: Tally): Verdict | undefined {
  const { lines, total, hard, resource } = tally;
  const waiting = lines.filter(({ passing, before }) => passing > before && total.likely + passing > hard);
  const line = largestAdder(waiting, ({ passing }) => passing);
  if (!line) return undefined;
  const [used, own, needed] = [total.likely, line.passing, total.likely + line.passing].map((one) =>
    formatAmount(quota, resource, one),
  );
  const others = waiting.filter((one) => one !== line && one.consumer.isGiven).map(nameOf);
  const alike = others.length > 0 ? `, nor for ${listed(others, 'or', MAX_NAMED)}` : '';
  const taken = total.likely > 0n ? `, and ${used} is taken (${describeUsers(quota, tally, 'likely')})` : '';
  const wanted =
    line.holding && line.holding.count > 1
      ? `${line.holding.count} such ${line.holding.kind}s at once`
      : `${line.holding?.isMade ? 'its' : 'this'} ${line.holding?.kind}`;
  const message = `${describeLimit(quota, resource)}${taken}, so there is no room for the ${own} of ${wanted}${alike}; raise the quota to ${needed}`;
  return verdict(quota, tally, line, message, 'what does not fit may get its turn when something else ends');
}

/** The server accepts what adds nothing, however far the namespace is over its quota. */
function ofQuota(quota: Quota, tally: Tally): Verdict | undefined {
  const { total, hard, resource } = tally;
  if (total.sure <= hard) return undefined;
  const message = `${describeSum(quota, tally, 'sure')}; what exists stays, but nothing can be added or replaced; raise it to ${formatAmount(quota, resource, total.sure)}`;
  const finding: Finding = { ...forbidden([], message), isUncertain: true, offences: [resource] };
  return { print: OF_THE_QUOTA, resource, finding };
}

function verdict(
  quota: Quota,
  { resource }: Pick<Tally, 'resource'>,
  { holding }: Line,
  message: string,
  doubt?: string,
): Verdict {
  const finding: Finding = {
    ...forbidden([], message),
    consequence: '',
    ...excessMarks(quota, resource),
  };
  return { print: holding?.print ?? '', resource, finding: doubt ? doubted(finding, doubt) : finding };
}

function describeSum(quota: Quota, tally: Tally, level: Level, first?: Line): string {
  const { resource, total } = tally;
  const needed = formatAmount(quota, resource, total[level]);
  return `${describeLimit(quota, resource)}, but the namespace needs ${needed} (${describeUsers(quota, tally, level, first)})`;
}

const nameOf = ({ consumer: { id } }: Line): string => (id.name ? `${id.kind} ${show(id.name)}` : `a ${id.kind}`);

function describeUsers(quota: Quota, { resource, lines, unseen }: Tally, level: Level, first?: Line): string {
  const amount = (nanos: bigint): string => formatAmount(quota, resource, nanos);
  const others = lines.filter((line) => line !== first && line[level] > 0n).sort((a, b) => Number(b[level] - a[level]));
  const users = first ? [first, ...others] : others;
  const named = users.slice(0, MAX_NAMED).map((line) => {
    const each = line.holding ? eachOf(line.holding, resource) : 0n;
    const count = level === 'sure' ? line.holding?.sure : line.holding?.count;
    const isProduct = count !== undefined && count > 1 && each * BigInt(count) === line[level] && !isCount(resource);
    return `${isProduct ? `${count} x ${amount(each)}` : amount(line[level])} for ${nameOf(line)}`;
  });
  const rest = users.slice(MAX_NAMED);
  if (rest.length > 0)
    named.push(`${amount(sum(rest.map((line) => line[level])))} for ${counted(rest.length, 'other object')}`);
  if (unseen[level] > 0n) named.push(`${amount(unseen[level])} for others in the cluster`);
  return listed(named);
}
