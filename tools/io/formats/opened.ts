/** Every source that this thread has opened, with its path unless it is built in. */
export const opened = new Map<string, string | undefined>();

/** Whether a source is a whole path, on any system. Pages show only the last step of such a one. */
export const isAbsolute = (source: string): boolean => /^([A-Za-z]:)?[\\/]/.test(source);
