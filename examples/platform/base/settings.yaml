kind: storefront
metadata:
  currency: EUR
