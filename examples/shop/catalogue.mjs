const COLOURS = ['Amber', 'Cobalt', 'Ivory', 'Olive', 'Ruby', 'Slate'];
const KINDS = {
  Lighting: ['Lamp', 'Lantern'],
  Kitchen: ['Teapot', 'Kettle', 'Mug'],
  Garden: ['Planter', 'Trowel'],
  Office: ['Notebook'],
};
const MATERIALS = ['brass', 'ceramic', 'oak', 'steel', 'linen'];

export const CATEGORIES = Object.keys(KINDS);
export const ORDERS = {
  Name: (a, b) => a.name.localeCompare(b.name),
  'Lowest price': (a, b) => a.price - b.price,
  'Highest price': (a, b) => b.price - a.price,
};

export const PRODUCTS = CATEGORIES.flatMap((category) =>
  KINDS[category].flatMap((kind) => COLOURS.map((colour) => ({ name: `${colour} ${kind}`, category, colour }))),
).map((product, index) => ({
  ...product,
  id: index + 1,
  price: 8 + ((index * 17) % 90),
  isInStock: index % 5 !== 3,
  description: `Made of ${MATERIALS[index % MATERIALS.length]}, and finished by hand.`,
}));

export function findProducts(query) {
  const words = (query.get('q') ?? '').toLowerCase().split(/\s+/);
  const isWanted = ({ name, description, category, price, isInStock }) =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word)) &&
    [category, ''].includes(query.get('category') ?? '') &&
    price <= Number(query.get('max') || Infinity) &&
    (isInStock || !query.has('stock'));
  const order = Object.hasOwn(ORDERS, query.get('sort')) ? query.get('sort') : 'Name';
  return PRODUCTS.filter(isWanted).sort(ORDERS[order]);
}
