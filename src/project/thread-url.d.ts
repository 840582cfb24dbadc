/** See `nodeThreads` in vite.config.ts. */
declare module "*?thread" {
  const url: string;
  export default url;
}
