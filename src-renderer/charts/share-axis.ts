/** Left alone, ECharts rounds the top of an axis up, past 100%. */
export function shareAxis(shares: readonly number[]): { max?: number; interval?: number } {
  return shares.some((share) => share > 0.8) ? { max: 1, interval: 0.25 } : {};
}
