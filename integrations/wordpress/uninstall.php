<?php
/**
 * Removes the plugin's one option from every site.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

if ( is_multisite() ) {
	foreach ( get_sites( array( 'fields' => 'ids', 'number' => 0 ) ) as $wcc_capabilities_site ) {
		delete_blog_option( $wcc_capabilities_site, 'wcc_capabilities' );
	}
} else {
	delete_option( 'wcc_capabilities' );
}
