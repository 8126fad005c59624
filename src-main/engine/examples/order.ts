export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** A made-up order as it is written to the file. Null is an empty cell. */
export interface Order {
  order_id: string;
  placed: string;
  loaded_at: string;
  customer_id: string;
  status: string;
  sku: string;
  category: string;
  quantity: string;
  amount: string;
  currency: string;
  payment: string | null;
  city: string;
  postcode: string;
  carrier: string | null;
  shipping_cost: string | null;
  weight_kg: string;
  margin: string;
  gift_note: string | null;
  coupon: null;
}

export function timeText(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19).replace("T", " ");
}

export function later(time: string, milliseconds: number): string {
  return timeText(Date.parse(`${time.replace(" ", "T")}Z`) + milliseconds);
}
