import fc from 'fast-check';

/** One function for all calls, since fast-check keeps each that it is given. */
const anyNumber = () => fc.noBias(fc.nat(2 ** 30));

/** What `build` makes of a run of random choices. It is not shrunk, which would take minutes for so many. */
export const generated = (build) =>
  fc.noShrink(fc.gen()).map((generate) => {
    const below = (count) => generate(anyNumber) % count;
    return build({
      below,
      pick: (choices) => choices[below(choices.length)],
      oneIn: (count) => below(count) === 0,
      upTo: (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index)),
    });
  });
