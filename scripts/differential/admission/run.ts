// One run of the admission mode: generates namespaces and objects for them, and puts each object to both sides.
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import { check } from '../../../packages/core/src/workflows/check/check-text.js';
import type { ControlPlane } from '../../../packages/testkit/src/index.js';
import type { RunOptions } from '../run.js';
import { runWorkload } from './controllers.js';
import { Dice, times } from './dice.js';
import { causeOf, scoreOf, type Trial } from './score.js';
import { generateClasses, generateSite, type Site } from './sites.js';
import { placedIn, Stage, type Staged } from './stage.js';
import { generateNamespace, generateObject, generateWorkload, WORKLOAD_KINDS } from './subjects.js';
import { AdmissionTally } from './tally.js';

const DEFAULT_WORKLOAD_SHARE = 0.1;
const SCENES_AT_ONCE = 24;
/** Dry runs use up no quota, so they can share a namespace. */
const DRY_RUNS_PER_SITE = 12;

export interface AdmissionOptions extends Pick<RunOptions, 'cases' | 'seed' | 'featureGates'> {
  /** How many of the cases are workloads. */
  workloads?: number;
}

interface Scene {
  site: Site;
  residents: KubeObject[];
  subjects: KubeObject[];
}

/** The control plane must be fresh and started with `ADMISSION_PLANE`, and is of no further use afterwards. */
export async function runAdmission({ api, version }: ControlPlane, options: AdmissionOptions): Promise<AdmissionTally> {
  const stage = new Stage(api);
  const tally = new AdmissionTally();
  const classes = generateClasses(new Dice(`${options.seed} classes`));
  await stage.open(classes);

  const build = ({ site, residents }: Scene): Promise<Staged> => stage.build(site, residents);

  async function put(given: KubeObject, { namespace, objects }: Staged): Promise<Trial> {
    const subject = placedIn(namespace, given);
    const server = await (WORKLOAD_KINDS.includes(subject.kind)
      ? runWorkload(stage, subject)
      : stage.create(subject, { isDryRun: true }));
    const surroundings = [...classes, ...objects];
    const config = { featureGates: options.featureGates ?? {} };
    const report = check([...surroundings, subject], { kubernetesVersion: version, config });
    return { subject, surroundings, server, findings: report.objects.flatMap(({ findings }) => findings) };
  }

  /** The quota controller races with admission, so a disputed sum is tried again in new namespaces, and two outcomes of three count. */
  async function settle(scene: Scene, subject: KubeObject, first: Trial): Promise<Trial> {
    const isOfQuota =
      causeOf(first) === 'quota: exceeded' || first.findings.some(({ rule }) => rule === 'admission/quota');
    const isRaced = first.server.isByController || scene.residents.length > 0;
    if (scoreOf(first) === 'agreed' || !isOfQuota || !isRaced) return first;
    const second = await put(subject, await build(scene));
    const admitsAlike = second.surroundings.length === first.surroundings.length;
    if (admitsAlike && second.server.outcome === first.server.outcome) return first;
    tally.unsteady++;
    return put(subject, await build(scene));
  }

  async function play(scene: Scene): Promise<void> {
    const staged = await build(scene);
    for (const subject of scene.subjects) tally.add(await settle(scene, subject, await put(subject, staged)));
  }

  const scenes = planScenes(options).values();
  await Promise.all(
    times(SCENES_AT_ONCE, async () => {
      for (const scene of scenes) await play(scene);
    }),
  );
  return tally;
}

function planScenes({
  seed,
  cases,
  workloads = Math.round(cases * DEFAULT_WORKLOAD_SHARE),
}: AdmissionOptions): Scene[] {
  const scene = (name: string, subjectsOf: (dice: Dice, site: Site) => KubeObject[]): Scene => {
    const dice = new Dice(`${seed} ${name}`);
    const site = generateSite(dice);
    const count = site.objects.some(({ kind }) => kind === 'ResourceQuota') ? dice.oneOf(0, 0, 1, 3) : 0;
    const residents = times(count, (index) => generateObject(dice, site, `resident-${index}`));
    return { site, residents, subjects: subjectsOf(dice, site) };
  };
  const dryRuns = cases - workloads;
  return [
    ...times(Math.ceil(dryRuns / DRY_RUNS_PER_SITE), (index) =>
      scene(`objects ${index}`, (dice, site) =>
        times(Math.min(DRY_RUNS_PER_SITE, dryRuns - index * DRY_RUNS_PER_SITE), () =>
          dice.chance(0.015) ? generateNamespace(dice) : generateObject(dice, site, 'subject'),
        ),
      ),
    ),
    ...times(workloads, (index) =>
      scene(`workload ${index}`, (dice, site) => [
        generateWorkload(dice, site, WORKLOAD_KINDS[index % WORKLOAD_KINDS.length] as string),
      ]),
    ),
  ];
}
