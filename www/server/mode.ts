/** Set on the page that `pivotmark serve` gives out. It says how teachers sign in there. */
export const SERVER_MODE = document.querySelector<HTMLMetaElement>("meta[name=pivotmark-server]")?.content as
  "token" | "sign-on" | undefined;
