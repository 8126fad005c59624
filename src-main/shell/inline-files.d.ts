/** Vite turns such an import into a data address. */
declare module "*?inline" {
  const address: string;
  export default address;
}
