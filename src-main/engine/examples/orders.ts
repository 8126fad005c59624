import { plantFaults } from "./order-faults.ts";
import { DAY, MINUTE, timeText, type Order } from "./order.ts";
import { SeededRandom } from "./seeded-random.ts";

const FIRST_DAY = Date.UTC(2024, 0, 1);
const DAYS = 121;

const PRODUCTS = [
  { sku: "TEA-1040", category: "Tea", cents: 850 },
  { sku: "COF-2210", category: "Coffee", cents: 1400 },
  { sku: "COF-2275", category: "Coffee", cents: 1925 },
  { sku: "TEA-1185", category: "Tea", cents: 1190 },
  { sku: "MUG-3020", category: "Tableware", cents: 1650 },
  { sku: "FIL-4400", category: "Brewing", cents: 575 },
  { sku: "POT-3310", category: "Tableware", cents: 2900 },
  { sku: "KET-4150", category: "Brewing", cents: 3450 },
];
const CITIES = ["Berlin", "Paris", "München", "Madrid", "Milano", "Köln", "Lisboa", "Wien", "Málaga", "Gent"];
const STATUSES = ["delivered", "delivered", "shipped", "paid", "returned", "cancelled"];
const PAYMENTS = ["card", "wallet", "transfer", "invoice"];
const CARRIERS = ["post", "courier", "locker"];
const GIFT_NOTES = ["Happy birthday", "Thank you", "Congratulations", "Get well soon"];

/** About 20,000 made-up orders from January to April 2024, with the faults of order-faults.ts. */
export function ordersCsv(seed = 1): string {
  const random = new SeededRandom(seed);
  const sound = orderTimes(random).map((placed, position) => soundOrder(random, position, placed));
  const orders = plantFaults(sound, random);
  const lines = [Object.keys(orders[0] ?? {}), ...orders.map((order) => Object.values(order).map(cell))];
  return lines.map((line) => `${line.join(",")}\n`).join("");
}

/** Quotes keep empty and blank text apart from a missing value. */
function cell(value: string | null): string {
  if (value === null) return "";
  return value === "" || /^\s|\s$|,/.test(value) ? `"${value}"` : value;
}

function orderTimes(random: SeededRandom): number[] {
  return Array.from({ length: DAYS }, (_, day) => FIRST_DAY + day * DAY).flatMap((midnight) => {
    const isWeekend = new Date(midnight).getUTCDay() % 6 === 0;
    const count = isWeekend ? random.integer(115, 145) : random.integer(170, 200);
    // The mean of two draws peaks at midday.
    const time = (): number => midnight + ((random.fraction() + random.fraction()) / 2) * DAY;
    return Array.from({ length: count }, time).sort((a, b) => a - b);
  });
}

function soundOrder(random: SeededRandom, position: number, placed: number): Order {
  const { sku, category, cents } = random.favouring(PRODUCTS);
  const quantity = random.favouring([1, 2, 3, 4, 5]);
  return {
    order_id: String(100_001 + position),
    placed: timeText(placed),
    loaded_at: timeText(placed + (2 + 40 * random.fraction()) * MINUTE),
    customer_id: `C${random.integer(10_000, 15_999)}`,
    status: random.favouring(STATUSES),
    sku,
    category,
    quantity: String(quantity),
    amount: ((quantity * cents * random.integer(85, 100)) / 10_000).toFixed(2),
    currency: "EUR",
    payment: random.favouring(PAYMENTS),
    city: random.favouring(CITIES),
    postcode: String(random.integer(10, 899) * 100 + random.integer(0, 3)).padStart(5, "0"),
    carrier: random.favouring(CARRIERS),
    shipping_cost: (random.integer(29, 89) / 10).toFixed(2),
    weight_kg: ((quantity * random.integer(20, 60)) / 100).toFixed(2),
    margin: (random.integer(120, 480) / 1000).toFixed(3),
    gift_note: random.fraction() < 0.04 ? random.favouring(GIFT_NOTES) : null,
    coupon: null,
  };
}
