import { Capabilities } from './capabilities.jsx';

export const metadata = { title: 'Walks', icons: 'data:,' };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        {children}
        <footer>Agents do not read this.</footer>
        <Capabilities />
      </body>
    </html>
  );
}
