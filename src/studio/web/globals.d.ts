// The texts that build.mjs puts in the page's script.

/** The script of a worker. */
declare const WORKER: string;
/** The phone page, whole. */
declare const PHONE: string;
