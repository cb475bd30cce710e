// What the code for Flux and for Argo CD has to tell of one object, and what it may ask to find that out.
import type { ManifestFile } from '../manifest/file.js';
import type { Variables } from '../manifest/placeholders.js';
import type { InputFinding } from '../manifest/read.js';
import type { Builder } from './builds.js';
import type { Declared } from './declared.js';
import type { Obtained, Remote } from './remote.js';
import type { Tree } from './tree.js';

export interface ObjectType {
  group: string;
  kind: string;
}

/** Looks in the object's own cluster, then among the existing objects, and then in the files that nothing delivers. */
export interface Lookups {
  /** With no namespace, any will do. An object that has none is in every namespace. */
  find(type: ObjectType, name: string, namespace?: string): Declared | undefined;
  list(type: ObjectType): Declared[];
}

/** Only a folder under `mirrors` stands for a bucket. */
export type Address = Remote | { kind: 'bucket'; url: string };

export type Opened = Obtained & {
  /** It is there if only a revision of this repository is missing. */
  working?: Tree;
  /** The download that may supply it, if that was not tried yet. */
  wanted?: Remote;
};

export interface Surroundings extends Lookups {
  builder: Builder;
  /** The working tree of this repository. */
  home: Tree;
  /**
   * @param declaration is the object that holds the URL
   * @param isGuess no cluster is known to ask for it, so it is worth no download
   */
  open(address: Address, declaration: Declared, isGuess?: boolean): Promise<Opened>;
  /** Opens a packaged chart. */
  unpack(tree: Tree, path: string): Tree | undefined;
  /** Those of `--var` and the config. They stand in for what is not at hand. */
  variables: Variables;
}

/** One part of what an object delivers, such as one of an Application's sources. */
export interface Outcome {
  /** With their `namespace`, `installer` and `unknowns`. */
  files?: readonly ManifestFile[];
  /** The real paths of all the files that it drew on, values included. They are not checked raw as well. */
  inputs?: readonly string[];
  /** The real paths of the files and folders that lie in what it delivers, but that it leaves out. */
  excluded?: readonly string[];
  /** The objects that gave it values or variables. */
  uses?: readonly Declared[];
  /** About the object itself. */
  findings?: readonly InputFinding[];
  /** The name or the address of the cluster that gets the files, if that is not the one that holds the object. */
  destination?: string;
}

/** The cluster of an object, once everything has been followed. */
export interface Settled extends Lookups {
  /** All that might bring more Flux or Argo CD objects was followed. Whatever applies the first ones may still apply others. */
  isFollowed: boolean;
  /** All of them are known, since it also delivers its own declaration. */
  isComplete: boolean;
  /** Its first objects are in the folder of a whole cluster, and not in that of one application. */
  hasOwnFolder: boolean;
  /** Whether it lies with the first objects, and so is applied with them. */
  isAmongFirst(object: Declared): boolean;
}

export interface Tool extends ObjectType {
  /** What it delivers hardly ever delivers more, so a cluster is complete without that. */
  isLast?: boolean;
  /** The paths that it names in its sources. They only decide which objects are followed first. */
  pathsOf(deliverer: Declared): string[];
  /** It may be called again, if a lookup comes to find something else. */
  follow(deliverer: Declared, surroundings: Surroundings): Promise<Outcome[]>;
  /** Whether it installs a chart or an artifact that needs nothing of the repository around it to be found. */
  standsAlone?(deliverer: Declared, beside: Lookups): boolean;
  /** Whether a first install is known to use server-side apply. */
  appliesServerSide?(deliverer: Declared, cluster: Lookups): boolean;
  /** Finds the references that lead nowhere. */
  inspect?(deliverer: Declared, cluster: Settled): InputFinding[];
}
