// Generates files of manifests, in as many ways of writing them as may trip an editor of text.
import fc from 'fast-check';
import { DEFAULT_KEY, INSTALLATION_ID, LEGACY_KEY, METHODS, TRACKING_ID } from '../src/labels/instance/mark.js';

/** Stands in the text for a byte that is not UTF-8. */
const BAD_BYTE = '¤';
const SCALARS = ['web', '"a # b"', "'it''s'", '"1"', 'a b', '!!str 5', '"é😀"', '""', `x${BAD_BYTE}`];
const BLOCK_SCALARS = [['|', 'a', '# text'], ['|+', 'a', ''], ['>-', 'a', '', 'b'], ['|-'], ['|', 'a', '  ', '']];

export const wishes = fc
  .record({
    app: fc.constantFrom('shop', 'web', 'true', '1', 'y', '0x1', '1e3', 'null', '2027-01-15'),
    method: fc.constantFrom(...METHODS),
    key: fc.constantFrom(DEFAULT_KEY, LEGACY_KEY, 'on'),
    installationId: fc.constantFrom(undefined, 'west', 'it\'s "#1":\n'),
  })
  .chain((mark) => fc.constantFrom({ set: mark }, { remove: mark }));

export const manifestFiles = fc.gen().map((generate) => {
  const pick = (choices) => choices[generate(fc.noBias, NUMBER) % choices.length];
  const isJson = pick([false, false, false, true]);
  const lineEnd = pick(['\n', '\n', '\r\n']);
  const documents = Array.from({ length: pick([1, 1, 2, 3]) }, () => {
    const text = isJson ? jsonText(pick) : new YamlWriter(pick).document(documentModel(pick));
    return text.replaceAll('\n', lineEnd);
  });
  const separator = isJson ? pick(['', '\n']) : pick(['\n---\n', '\n--- # next\n', '\n...\n---\n']);
  const text = documents.join(separator.replaceAll('\n', lineEnd)) + pick([lineEnd, '']);
  return { isJson, lineEnd, bytes: pick(ENCODINGS)(text) };
});

const NUMBER = fc.nat(9999);
const utf8 = (text) => Buffer.from(text);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const withBadBytes = (text) => Buffer.from(utf8(text).toString('latin1').replaceAll('\xC2\xA4', '\xE9\x80'), 'latin1');
const ENCODINGS = [utf8, utf8, withBadBytes, (text) => utf8(`\uFEFF${text}`), utf16, (text) => utf16(text).swap16()];

// A model is a string, null, a list, or `{ role, members }`. Only maps of one role may stand for each other.
function documentModel(pick) {
  const some = (members) => members.filter(() => pick([true, true, false]));
  const shuffled = (members) => {
    const turn = pick([0, 0, 1, 2]);
    return [...members.slice(turn), ...members.slice(0, turn)];
  };
  const map = (role, members) => ({ role, members: shuffled(members) });
  const strings = (keys) => {
    const members = Array.from({ length: pick([0, 1, 1, 2, 3, 4]) }, () => [
      pick(keys),
      pick([null, TEXT, TEXT, TEXT]),
    ]);
    return pick([0, 1, 1, 1, 1]) ? map('strings', members) : null;
  };
  const labels = () => strings(['app', 'tier', DEFAULT_KEY, LEGACY_KEY]);
  const metadata = () =>
    map(
      'metadata',
      some([
        ['name', 'web'],
        ['labels', labels()],
        ['annotations', strings(['note', TRACKING_ID, INSTALLATION_ID])],
      ]),
    );
  const object = () => {
    const template = map(
      'template',
      some([
        ['metadata', pick([null, metadata(), metadata()])],
        ['note', TEXT],
      ]),
    );
    const spec = map(
      'spec',
      some([
        ['selector', map('selector', [['matchLabels', labels()]])],
        ['template', template],
      ]),
    );
    const [apiVersion, kind] = pick([
      ['apps/v1', 'Deployment'],
      ['extensions/v1beta1', 'DaemonSet'],
      ['v1', 'Service'],
    ]);
    const rest = some([
      ['metadata', metadata()],
      ['spec', spec],
      ['args', [TEXT, TEXT]],
    ]);
    return map('object', [['apiVersion', apiVersion], ['kind', kind], ...rest]);
  };
  if (pick([true, true, false])) return object();
  return map('list', [
    ['apiVersion', 'v1'],
    ['kind', 'List'],
    ['items', [object(), object(), object()]],
  ]);
}

/** Any string will do here. */
const TEXT = 'TEXT';

function jsonText(pick) {
  const plain = (model) => {
    if (model === TEXT) return pick(['web', 'a/b', '#{,}', `é😀${BAD_BYTE}`]);
    if (Array.isArray(model)) return model.map(plain);
    return model?.members ? Object.fromEntries(model.members.map(([key, value]) => [key, plain(value)])) : model;
  };
  const text = JSON.stringify(plain(documentModel(pick)), undefined, pick([0, 2, 4, '\t']));
  return pick([text, text, text.replace(/\n\s*/g, ' '), text.replaceAll('a/b', 'a\\/b')]);
}

class YamlWriter {
  anchors = [];
  comments = 0;

  constructor(pick) {
    this.pick = pick;
    this.step = pick([' ', '  ', '  ', '    ']);
    this.shares = pick([true, false]);
  }

  document(model) {
    return this.pick([0, 1, 1, 1, 1]) ? this.members(model, '').join('\n') : `# flow\n${this.flow(model, '')}`;
  }

  comment() {
    return this.pick([0, 0, 0, 1]) ? ` # remark ${this.comments++}${this.pick(['', BAD_BYTE])}` : '';
  }

  alias(role, odds = [0, 0, 1]) {
    const fitting = this.anchors.filter((anchor) => anchor.role === role);
    return fitting.length > 0 && this.pick(odds) ? `*${this.pick(fitting).name}` : undefined;
  }

  /** `write` gets the anchor, if there is to be one. */
  anchored(role, write) {
    const name = this.shares && this.pick([0, 1]) ? `a${this.pick([1, 2, 3, 4, 5, 6, 7, 8])}${role}` : undefined;
    this.anchors = this.anchors.filter((anchor) => anchor.name !== name);
    const text = write(name ? `&${name} ` : '');
    if (name) this.anchors.push({ name, role });
    return text;
  }

  /** Written one after the other, since an anchor must come before its aliases. */
  entries({ role, members }, write) {
    const entries = members.map(
      ([key, value]) =>
        () =>
          write(this.pick([key, key, `"${key}"`, `'${key}'`]), value),
    );
    const merge = () => {
      const [first, second] = [this.alias(role, [0, 1]), this.alias(role)];
      if (first) return write('<<', second ? `[${first}, ${second}]` : first);
      return this.shares && role === 'strings' && this.pick([0, 1])
        ? write('<<', { role, members: members.slice(1) })
        : [];
    };
    if (this.pick([0, 1])) entries.splice(this.pick([0, 0, 1, 9]), 0, merge);
    return entries.flatMap((entry) => entry());
  }

  members(model, margin) {
    return this.entries(model, (key, value) => {
      const [head, ...rest] = this.block(value, margin);
      const after = this.pick([[], [], [], [''], [`${margin}#${this.comment()}`]]);
      return [`${margin}${key}:${head}`, ...rest, ...after];
    });
  }

  /** The rest of the key's line, and the lines below. */
  block(model, margin) {
    const inner = margin + this.step;
    if (model === TEXT && this.pick([0, 0, 1])) {
      const [header, ...lines] = this.pick(BLOCK_SCALARS);
      return [` ${header}${this.comment()}`, ...lines.map((line) => line && inner + line)];
    }
    if (Array.isArray(model) && this.pick([0, 1, 1])) {
      const dash = this.pick([margin, inner]);
      const items = model.flatMap((item) => {
        const [head, ...rest] = this.block(item, dash.concat(' '.repeat(Math.max(0, 2 - this.step.length))));
        if (head !== '' || !/^\s*["'a-z<]/.test(rest[0])) return [`${dash}-${head}`, ...rest];
        return [`${dash}-${rest[0].slice(dash.length + 1)}`, ...rest.slice(1)];
      });
      return [this.comment(), ...items];
    }
    if (model?.members?.length > 0 && this.pick([0, 1, 1, 1]))
      return this.anchored(model.role, (anchor) => [
        ` ${anchor}`.trimEnd() + this.comment(),
        ...this.members(model, inner),
      ]);
    const text = this.flow(model, inner);
    return [`${text && this.pick([' ', ' ', ' ', ' ', `\n${inner}`])}${text}${this.comment()}`];
  }

  flow(model, margin) {
    if (model === null) return this.pick(['', '', '~', 'null']);
    if (model === TEXT) return this.alias('text') ?? this.anchored('text', (anchor) => anchor + this.pick(SCALARS));
    if (typeof model === 'string') return model;
    const inner = margin + this.step;
    const enclose = (open, parts, close) => {
      if (parts.length === 0 || this.pick([0, 1])) return open + parts.join(', ') + close;
      const ends = parts.map((_, index) => (index < parts.length - 1 ? ',' : this.pick(['', ','])));
      const lines = parts.map((part, index) => `${inner}${part}${ends[index]}${this.comment()}\n`);
      return `${open}\n${lines.join('')}${margin}${close}`;
    };
    if (Array.isArray(model))
      return enclose(
        '[',
        model.map((item) => this.flow(item, inner)),
        ']',
      );
    const entries = () => this.entries(model, (key, value) => `${key}: ${this.flow(value, inner)}`);
    return this.alias(model.role) ?? this.anchored(model.role, (anchor) => anchor + enclose('{', entries(), '}'));
  }
}
