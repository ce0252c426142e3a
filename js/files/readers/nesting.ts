/** How deep elements and groups may nest. It bounds the work for each tag. Browsers stop about here too. */
export const MAX_DEPTH = 512;
