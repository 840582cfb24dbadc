declare module "jstat" {
  const jStat: {
    gammaln(x: number): number;
    lowRegGamma(shape: number, x: number): number;
    normal: { cdf(x: number, mean: number, deviation: number): number };
  };
  export default jStat;
}
