/** The package's messages mark a name as `code`. Outside Markdown it gets quotation marks. */
export const withoutBackticks = (message: string): string => message.replace(/`([^`]+)`/g, '"$1"');
