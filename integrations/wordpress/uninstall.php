<?php
/**
 * Removes what the plugin has stored, from every site.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

delete_transient( 'wcc_capabilities_welcome' );

if ( is_multisite() ) {
	foreach ( get_sites( 'fields=ids&number=0' ) as $wcc_capabilities_site ) {
		delete_blog_option( $wcc_capabilities_site, 'wcc_capabilities' );
	}
} else {
	delete_option( 'wcc_capabilities' );
}
