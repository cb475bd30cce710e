// Flux's Kustomization: what kustomize-controller builds and applies.
import type { InputFinding } from '../../manifest/read.js';
import type { Written } from '../../manifest/written.js';
import { stringAt, valueAt } from '../../object/json.js';
import { show, typeName } from '../../object/show.js';
import { badVariable, missingPath } from '../../rules/gitops.js';
import { downloadFailed, notRendered } from '../../rules/rendering.js';
import { describeAbsent } from '../absent.js';
import type { BuildFailure } from '../builds.js';
import type { Declared } from '../declared.js';
import { kustomizationIn } from '../kustomization-file.js';
import { outcomeOf, undeliverable, unfollowed } from '../outcomes.js';
import type { Outcome, Surroundings, Tool } from '../tool.js';
import { isWithin, treePath } from '../tree.js';
import { destinationOf, ownerLabelFaults, withCommonMetadata } from './applying.js';
import { type Artifact, artifactOf } from './artifact.js';
import { edited } from './edits.js';
import { dependencyFaults, sourceFaults } from './inspect.js';
import { KUSTOMIZATION } from './kinds.js';
import { undecryptedAmong, withPolicies } from './object-policies.js';
import { Obstacle, orObstacle, remark } from './obstacle.js';
import { reread } from './own-kustomization.js';
import { securePath } from './paths.js';
import { PostBuild } from './post-build.js';
import { sourceOf } from './references.js';
import { scan } from './scan.js';
import { storeFaults } from './stores.js';
import { isUnknown, whyUnknown } from './unknown-text.js';
import { unsourced } from './unsourced.js';
import { PostBuildVariables, substituteFromOf } from './variables.js';

const PATH = ['spec', 'path'];
const NOT_LOCAL = /^(?:git::|gh:|ssh:\/\/|https?:\/\/|git@|github\.com[:/]|(?:file:\/\/)?\/)/i;

export const kustomization: Tool = {
  ...KUSTOMIZATION,
  pathsOf: (deliverer) => (sourceOf(deliverer) ? [securePath(stringAt(deliverer.object, ...PATH))] : []),
  async follow(deliverer, surroundings) {
    const source = sourceOf(deliverer);
    if (!source) return unsourced(deliverer);
    const artifact = await orObstacle(artifactOf(source, surroundings));
    if (artifact instanceof Obstacle) return [{ findings: artifact.findingsAt(source.field) }];
    const folder = securePath(stringAt(deliverer.object, ...PATH));
    const unusable = unusablePath(deliverer, artifact, folder);
    if (unusable) return [{ ...unusable, uses: artifact.uses }];
    return [applied(deliverer, await built(deliverer, artifact, folder, surroundings), surroundings)];
  },
  inspect: (deliverer, cluster) => [
    ...sourceFaults(deliverer, cluster),
    ...dependencyFaults(deliverer, cluster),
    ...storeFaults(badVariable, substituteFromOf(deliverer), cluster),
    ...ownerLabelFaults(deliverer),
  ],
};

function unusablePath(deliverer: Declared, { tree, gaps }: Artifact, folder: string): Outcome | undefined {
  if (isUnknown(deliverer, folder)) return unfollowed(PATH, whyUnknown('its path', deliverer, folder));
  const kind = tree.kindAt(folder);
  const gap = gaps?.find((one) => isWithin(folder, one.folder) || (!kind && isWithin(one.folder, folder)));
  if (gap) return { findings: gap.obstacle.findingsAt(PATH) };
  const lack = tree.unfetched?.(folder);
  if (lack) return unfollowed(PATH, lack.reason);
  if (kind === 'folder') return undefined;
  if (kind) return undeliverable(missingPath, PATH, `${show(folder)} is a file, and Flux needs a folder`);
  return undeliverable(missingPath, PATH, describeAbsent(tree, 'folder', folder));
}

async function built(
  deliverer: Declared,
  artifact: Artifact,
  folder: string,
  { builder }: Surroundings,
): Promise<Outcome> {
  const { tree, gaps = [] } = artifact;
  const own = kustomizationIn(tree, folder);
  const scanned = own ? undefined : scan(artifact, folder);
  const start = scanned ?? (own?.content && reread(own.content));
  const components = componentsOf(deliverer, artifact, folder);
  const spec = deliverer.written.at('spec');
  const result = await builder.kustomize({
    tree,
    folder,
    refusesCharts: true,
    kustomization: start && edited(start.kustomization, spec, components.used),
  });
  const doubted = (failure: BuildFailure): BuildFailure => {
    if (gaps[0])
      return {
        ...failure,
        message: gaps[0].obstacle.message,
        isCertain: false,
        isOfDownload: gaps[0].obstacle.rule === downloadFailed,
      };
    return isUnknown(deliverer, failure.message) ? { ...failure, isCertain: false } : failure;
  };
  const outcome = outcomeOf({ ...result, failures: result.failures.map(doubted) }, PATH, {
    installer: 'Flux',
    isFilled: true,
    unknowns:
      components.findings.length > 0 ? { mayBeCompleted: 'a component that was not applied may set it' } : undefined,
  });
  const lacking = gaps.filter((gap) => scanned && isWithin(gap.folder, folder));
  return {
    files: outcome.files,
    inputs: [...result.inputs, ...(scanned?.refused ?? []), ...(artifact.inputs ?? [])],
    excluded: [...(tree.leftOutIn?.(folder) ?? []), ...(scanned?.unused ?? [])],
    uses: artifact.uses,
    findings: [
      ...(start?.findings ?? []),
      ...components.findings,
      ...lacking.flatMap(({ obstacle }) => obstacle.findingsAt(PATH)),
      ...(outcome.findings ?? []),
    ],
  };
}

function componentsOf(
  deliverer: Declared,
  { tree, gaps }: Artifact,
  folder: string,
): { used: Written[]; findings: InputFinding[] } {
  const [used, findings]: [Written[], InputFinding[]] = [[], []];
  const mayBeMissing = valueAt(deliverer.object, 'spec', 'ignoreMissingComponents') === true;
  for (const [index, component] of deliverer.written.at('spec', 'components').items().entries()) {
    const [text, field] = [`${component.value}`, ['spec', 'components', index]];
    const path = treePath(folder, text);
    const gap = gaps?.find((one) => path !== undefined && isWithin(path, one.folder))?.obstacle;
    const unfetched = path === undefined ? undefined : tree.unfetched?.(path);
    if (typeof component.value !== 'string')
      findings.push(remark(missingPath, field, `expected a path, but found ${typeName(component.value)}`));
    else if (isUnknown(deliverer, text))
      findings.push(remark(notRendered, field, whyUnknown('this component', deliverer, text)));
    else if (gap) findings.push(remark(gap.rule ?? notRendered, field, gap.message));
    else if (unfetched) findings.push(remark(notRendered, field, unfetched.reason));
    else if (NOT_LOCAL.test(text))
      findings.push(remark(missingPath, field, 'Flux takes only a relative path for a component'));
    else if (path !== undefined && tree.kindAt(path)) used.push(component);
    else if (!mayBeMissing) {
      const message = path === undefined ? 'the path leads out of the source' : describeAbsent(tree, 'folder', path);
      findings.push(remark(missingPath, field, message));
    }
  }
  return { used, findings };
}

function applied(deliverer: Declared, outcome: Outcome, surroundings: Surroundings): Outcome {
  const variables = new PostBuildVariables(deliverer, surroundings);
  const postBuild = new PostBuild(variables, surroundings);
  const filled = (outcome.files ?? []).map((file) => postBuild.fill(file));
  return {
    ...outcome,
    files: withCommonMetadata(filled, deliverer).map((file) => withPolicies(file, deliverer)),
    uses: [...(outcome.uses ?? []), ...variables.uses],
    findings: [
      ...(outcome.findings ?? []),
      ...(filled.length > 0 ? variables.findings : []),
      ...postBuild.findings,
      ...undecryptedAmong(filled, deliverer),
    ],
    destination: destinationOf(deliverer),
  };
}
