import { withCapabilities } from 'wcc-capabilities/storybook';
import '../../examples/shop/public/shop.css';
import './preview.css';

export default { decorators: [withCapabilities], parameters: { options: { showPanel: false } } };
