import { runKubectl } from '@keelguard/testkit';
import { programsForTests, scratchFolder } from '@keelguard/testkit/vitest';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { label, objectsIn, written } from '../../test/labelling.js';
import { manifestFiles, wishes } from '../../test/manifest-texts.js';
import { holds } from '../../test/property.js';
import { InstanceError } from '../labels/instance/change.js';
import { removeInstance, setInstance } from '../labels/instance/instance.js';
import { Source } from '../manifest/source.js';
import { splitDocuments } from '../manifest/split.js';

const programs = await programsForTests();

/** The lines that a mark may have to touch: its own, those of its maps, and those with an anchor, a merge or a brace. */
const MAY_CHANGE = /argoproj|instance|labels|annotations|metadata|template|selector|[&*{}<]|^\s*(?:~|null|$)/;

/** Undefined if an object cannot take the mark. */
function expectedObjects(bytes, { set, remove }) {
  try {
    return objectsIn(bytes).map((object) => (set ? setInstance(object, set) : removeInstance(object, remove)));
  } catch (error) {
    if (error instanceof InstanceError) return undefined;
    throw error;
  }
}

/** One character for each byte, but for UTF-16. */
const rawText = (bytes) => (bytes[0] >= 0xfe ? new Source('', bytes).text : bytes.toString('latin1'));
const documentsOf = (bytes) => [...splitDocuments(new Source('', bytes))];
const commentsOf = (bytes) => rawText(bytes).match(/# remark[^\r\n]*/g);

/** Less those below a line of the mark, which hold its old value. */
function linesToKeep(text) {
  let valueDeeperThan = Infinity;
  return text.split('\n').filter((line) => {
    const depth = line.search(/\S/);
    if (depth < 0 || depth > valueDeeperThan) return false;
    valueDeeperThan = /argoproj|instance/.test(line) ? depth : Infinity;
    return !MAY_CHANGE.test(line);
  });
}

/** A line may gain or lose the comma that a neighbour needs, and a comment may have to move out of a block scalar's way. */
function missingInOrder(wanted, text) {
  const bare = (line) => line.replace(/^ +(?=#)|(?<=:)[ ,]*(?=#|\r?$)|,(?= #|\r?$)|\r$/g, '');
  const lines = text.split('\n').map(bare);
  let at = 0;
  return wanted.find((line) => {
    at = lines.indexOf(bare(line), at) + 1;
    return at === 0;
  });
}

function forEachFile(check) {
  // Shrinking a file of so many choices takes minutes.
  const property = fc.property(fc.noShrink(manifestFiles), wishes, (file, wish) => {
    const expected = expectedObjects(file.bytes, wish);
    fc.pre(expected !== undefined);
    check({ ...file, wish, expected });
  });
  holds(property, 500);
}

describe('labelling generated files', { timeout: 600_000 }, () => {
  it('changes nothing but the mark', () => {
    forEachFile(({ bytes, wish, expected, isJson, lineEnd }) => {
      const edited = written(bytes, wish);
      const [before, after] = [rawText(bytes), rawText(edited)];

      expect(objectsIn(edited)).toEqual(expected);
      expect(commentsOf(edited)).toEqual(commentsOf(bytes));
      // A map that is dropped must go with its twin, which a merge had overwritten and which would come to light.
      const mayDropTwin = wish.remove && /<<:\s+\[?\*a\d(?!strings)/.test(before);
      expect(
        missingInOrder(mayDropTwin ? [] : linesToKeep(before), after),
        `${before}\n=====\n${after}`,
      ).toBeUndefined();
      expect(after).not.toMatch(lineEnd === '\n' || !before.includes('\n') ? /\r/ : /(?<!\r)\n|\r(?!\n)/);
      expect(documentsOf(edited).map((document) => document.isJson)).toEqual(documentsOf(bytes).map(() => isJson));
      expect(label([edited], wish, 'files')).toMatchObject({ errors: [], rewrites: [] });
    });
  });

  it('leaves a document with nothing to change as it is', () => {
    forEachFile(({ bytes, wish }) => {
      const edited = documentsOf(written(bytes, wish));

      for (const [index, { text }] of documentsOf(bytes).entries()) {
        const isSettled = JSON.stringify(objectsIn(text)) === JSON.stringify(expectedObjects(text, wish));
        expect(edited[index].text === text).toBe(isSettled);
      }
    });
  });

  it('prints the same objects as it would write', () => {
    forEachFile(({ bytes, wish, expected }) => {
      for (const output of ['yaml', 'json'])
        expect(objectsIn(label([bytes, bytes], wish, output).text)).toEqual([...expected, ...expected]);
    });
  });

  it('gives files and streams that the real kubectl reads to the same values', { skip: !programs }, async () => {
    const samples = [];
    forEachFile((sample) => samples.push(sample));
    const files = samples.flatMap(({ bytes, wish }) => [written(bytes, wish), label([bytes], wish, 'yaml').text]);
    const folder = scratchFolder(Object.fromEntries(files.map((file, index) => [`in/${1e6 + index}.yaml`, file])));

    const args = ['patch', '--local', '-f', `${folder}/in`, '--type', 'merge', '-p', '{}', '-o', 'json'];
    const { stdout, stderr } = await runKubectl(programs.kubectl, folder, args);

    expect(stderr).toBe('');
    expect(objectsIn(stdout)).toEqual(samples.flatMap(({ expected }) => [...expected, ...expected]));
  });
});
