import type { Order } from "./orders.ts";
import type { SeededRandom } from "./seeded-random.ts";

export function plantFaults(orders: Order[], _random: SeededRandom): Order[] {
  return orders;
}
