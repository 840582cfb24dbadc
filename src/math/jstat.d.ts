declare module "jstat" {
  const jStat: {
    corrcoeff(xs: number[], ys: number[]): number;
    gammaln(x: number): number;
    ibeta(x: number, a: number, b: number): number;
    lowRegGamma(shape: number, x: number): number;
    normal: {
      cdf(x: number, mean: number, deviation: number): number;
      inv(share: number, mean: number, deviation: number): number;
    };
    studentt: {
      cdf(x: number, freedom: number): number;
      inv(share: number, freedom: number): number;
    };
  };
  export default jStat;
}
