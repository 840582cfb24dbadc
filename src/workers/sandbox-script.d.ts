declare module "virtual:sandbox-script" {
  const script: string;
  export default script;
}
