/** The package's version. Copies of this code on one page work together only if theirs is the same. */
export const VERSION = '0.2.0';
