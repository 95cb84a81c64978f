// What the browser remembers, and what its user has asked of every site.

/** Storage may be forbidden, as it is to some files; then nothing is remembered.
 * @param {() => Storage} storage */
function store(storage) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return storage().getItem(`sortie.${key}`) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} key @param {string} value */
    set(key, value) {
      try {
        storage().setItem(`sortie.${key}`, value);
      } catch {
        // Play goes on without it.
      }
    },
  };
}

export const localStore = store(() => localStorage);
/** Survives a reload, and is not shared with other tabs. */
export const tabStore = store(() => sessionStorage);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Then nothing shakes, flashes, spins or drifts for show. */
export const prefersReducedMotion = () => reducedMotion.matches;
