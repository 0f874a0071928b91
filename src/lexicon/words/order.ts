/** Choices that name an order. Only a select needs these, so they load with it. */
export const ORDER = [
  'low to high|high to low|newest|relevance|a-z|a to z', // en
  'relevancia|pertinence|relevanz|aufsteigend|croissant|crescente', // others
  '从低到高', // zh
  'по возрастанию|по убыванию', // ru
  '최신순', // ko
  '安い順|新着順', // ja
];
