/**
 * A query of each `segment` with `quantiles`, a list of exact, linearly interpolated quantiles. `counted` has
 * `segment`, a finite DOUBLE `value` and its count `n`. `repeats` is the mean of `n`.
 */
export function quantilesSql(counted: string, shares: readonly number[], repeats: number): string {
  // Where values seldom repeat, selecting among them all is faster than sorting the different ones.
  if (repeats < 4) {
    return `SELECT segment, quantile_cont(value, [${shares.join(", ")}]) AS quantiles
      FROM (SELECT segment, value, unnest(range(n)) FROM ${counted}) GROUP BY segment`;
  }
  const quantiles = shares.map((share) => {
    const place = `(total - 1) * ${share}::DOUBLE`;
    const at = (round: string): string => `min(CASE WHEN up_to > ${round}(${place}) THEN value END)`;
    return `${at("floor")} + (${at("ceil")} - ${at("floor")}) * any_value(${place} - floor(${place}))`;
  });
  return `SELECT segment, [${quantiles.join(", ")}] AS quantiles
    FROM (
      SELECT segment, value,
             sum(n::DOUBLE) OVER (PARTITION BY segment ORDER BY value ROWS UNBOUNDED PRECEDING) AS up_to,
             sum(n::DOUBLE) OVER (PARTITION BY segment) AS total
      FROM ${counted}
    ) GROUP BY segment`;
}
