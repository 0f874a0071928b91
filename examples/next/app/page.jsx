import Form from 'next/form';

const WALKS = ['Coast path', 'Forest loop', 'Lake circuit', 'Old railway path', 'River meadows'];

export default async function Walks({ searchParams }) {
  const { q = '' } = await searchParams;
  const found = WALKS.filter((name) => name.toLowerCase().includes(String(q).toLowerCase()));
  return (
    <main>
      <Form action="/">
        <input type="search" name="q" aria-label="Search walks" defaultValue={q} />
        <button>Search</button>
      </Form>
      <p>{found.length} results</p>
      <ul>
        {found.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </main>
  );
}
