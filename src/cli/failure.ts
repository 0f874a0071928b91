/** A reason why a command could not run, worded for the person who ran it. It is printed as one line, with status 2. */
export class Failure extends Error {}
